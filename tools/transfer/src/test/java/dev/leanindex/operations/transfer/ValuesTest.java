package dev.leanindex.operations.transfer;

import static dev.leanindex.operations.transfer.Loaded.Outcome.PARTIAL;
import static dev.leanindex.operations.transfer.Loaded.Outcome.STOPPED;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Times, numbers and flags are read as the options say, and never guessed. */
class ValuesTest {
  private final TestTable ledger = new TestTable("ledger");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          03/01/2011 02:27:57 PM    | MM/dd/yyyy hh:mm:ss a | 2011-03-01T19:27:57Z
          7/1/2011 2:27:57 pm       | MM/dd/yyyy hh:mm:ss a | 2011-07-01T18:27:57Z
          7/1/2011 2:27\u202FPM     | M/d/yyyy h:mm a       | 2011-07-01T18:27:00Z
          01.02.2024                | dd.MM.yyyy            | 2024-02-01T05:00:00Z
          31 January 2024           | d MMM yyyy            | 2024-01-31T05:00:00Z
          20240131                  | yyyyMMdd              | 2024-01-31T05:00:00Z
          01/02/24 10:00 +0200      | dd/MM/yy HH:mm Z      | 2024-02-01T08:00:00Z
          2024-01-31                | dd.MM.yyyy            | 2024-01-31T05:00:00Z
          2024-01-31T10:00:00+05:30 | dd.MM.yyyy            | 2024-01-31T04:30:00Z
          1772445600                | epoch-seconds         | 2026-03-02T10:00:00Z
          86400000                  | epoch-millis          | 1970-01-02T00:00:00Z
          45322.5                   | spreadsheet           | 2024-01-31T17:00:00Z
          """)
  void readsTimes(String cell, String format, String time) {
    Loaded result = load("at", List.of(cell), "date-format=" + format, "zone=America/New_York");

    assertThat(ledger.items("at")).as(result.said()).containsExactly(time);
  }

  @Test
  void anIntegerThatShowsItsUnitNeedsNoOption() {
    load("at", List.of("1893456000", "1893456000000"));

    assertThat(ledger.items("at")).containsExactly("2030-01-01T00:00:00Z", "2030-01-01T00:00:00Z");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          at     | 01/02/2024          | none                            | set --date-format
          at     | 31 Jan 2024         | none                            | set --date-format
          at     | 2024-01-31 10:00:00 | none                            | set --zone
          at     | 2024-01-31          | none                            | set --zone
          at     | 45322               | none                            | has no unit
          at     | 20240131            | none                            | has no unit
          at     | 01/02/24            | date-format=MM/dd/yyyy          | does not fit
          at     | 02/30/2024          | date-format=MM/dd/yyyy          | does not fit
          at     | 01/02/2024 03:00    | date-format=MM/dd/yyyy hh:mm    | hh:mm:ss a
          at     | 01/02/2024          | date-format=mm/dd/yyyy          | whole date
          at     | 01/02/2024          | date-format=MM/DD/yyyy          | whole date
          at     | 01/02/2024          | date-format=MM/dd/YYYY          | whole date
          at     | 2024-03-10 02:30    | zone=America/New_York           | was skipped
          amount | 1,234               | none                            | set --decimal
          amount | 12,5                | none                            | set --decimal
          amount | 1.234               | none                            | set --decimal
          amount | 12,5                | decimal=point                   | does not fit
          amount | 0.125               | decimal=comma                   | does not fit
          """)
  void namesTheOptionOnce(String column, String cell, String option, String advice) {
    Loaded result = load(column, Collections.nCopies(50, cell), option);

    assertThat(result.outcome()).isEqualTo(STOPPED);
    assertThat(result.said()).hasLineCount(1).contains(advice);
    assertThat(ledger.items("seq")).isEmpty();
  }

  @Test
  void aFormatWithDayAndMonthSwappedIsCaughtByOneDate() {
    List<String> dayFirst = List.of("01/02/2024", "03/02/2024", "04/02/2024", "13/02/2024");

    assertThat(load("at", dayFirst, "date-format=MM/dd/yyyy", "zone=UTC").said())
        .contains("line 5", "--date-format 'dd/MM/yyyy'");
    assertThat(ledger.items("seq")).isEmpty();
  }

  @Test
  void aSlipAmongGoodTimesRejectsOnlyItsRow() {
    Loaded result =
        load("at", List.of("2024-01-31T10:00Z", "01/02/2024", "2024-01-31T11:00Z", "soon"));

    assertThat(result.outcome()).isEqualTo(PARTIAL);
    assertThat(result.said())
        .contains("line 3: at '01/02/2024'", "--date-format", "line 5: at must be");
    assertThat(ledger.items("seq")).containsExactly("0", "2");
  }

  @Test
  void aRepeatedHourIsTheEarlierAndIsPointedOut() {
    assertThat(load("at", List.of("2024-11-03 01:30"), "zone=America/New_York").said())
        .contains("twice", "line 2");
    assertThat(ledger.items("at")).containsExactly("2024-11-03T05:30:00Z");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1.234,5       | decimal=comma   | 1234.5
          1\u00A0234,5  | decimal=comma   | 1234.5
          1,234,567.5   | decimal=point   | 1234567.5
          1.234         | decimal=point   | 1.234
          −0.25         | none            | -0.25
          1.5E+3        | none            | 1500
          """)
  void readsNumbers(String cell, String option, String number) {
    Loaded result = load("amount", List.of(cell), option);

    assertThat(ledger.items("amount")).as(result.said()).containsExactly(number);
  }

  @Test
  void whatIsNoNumberRejectsItsRow() {
    assertThat(load("amount", List.of("NaN", "12 kg", "(5)", "-", "1 2", "7")).counts())
        .contains("1 created", "5 rejected");
  }

  @Test
  void readsFlags() {
    TestTable posts = new TestTable("posts");

    posts.load(
        "postId,authorId,title,flagged\na,x,t,TRUE\nb,x,t,False\nc,x,t,yes\nd,x,t,0\ne,x,t,\nf,x,t,maybe\n");

    assertThat(posts.items("postId", "flagged"))
        .containsExactly("a|true", "b|false", "c|true", "d|false", "e|false");
    assertThat(posts.count("flagged-posts-index")).isEqualTo(2);
  }

  private Loaded load(String column, List<String> cells, String... options) {
    StringBuilder csv = new StringBuilder("account;seq;" + column + "\n");
    for (int i = 0; i < cells.size(); i++) {
      csv.append("a;").append(i).append(';').append(cells.get(i)).append('\n');
    }
    ReadOptions read = new ReadOptions();
    for (String option : options) {
      String[] pair = option.split("=", 2);
      switch (pair[0]) {
        case "date-format" -> read.dateFormats(List.of(pair[1]));
        case "zone" -> read.zone(ZoneId.of(pair[1]));
        case "decimal" -> read.decimalMark(DecimalMark.valueOf(pair[1].toUpperCase(Locale.ROOT)));
        default -> assertThat(option).isEqualTo("none");
      }
    }
    return ledger.load(csv.toString(), read);
  }
}
