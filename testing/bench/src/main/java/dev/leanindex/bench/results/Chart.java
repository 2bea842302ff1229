package dev.leanindex.bench.results;

import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The races as an SVG: a bar to each median, and a line between its quartiles. */
final class Chart {
  private static final int WIDTH = 760;
  private static final int MARGIN = 16;
  private static final int BAR_START = 230;
  private static final int LONGEST_BAR = 440;
  private static final int LINE = 22;

  private final StringBuilder shapes = new StringBuilder();
  private int top = MARGIN;

  private Chart() {}

  static String svg(Map<String, List<Figure>> races) {
    Chart chart = new Chart();
    races.forEach(chart::race);
    chart.text(
        MARGIN, "fill=\"#59636e\"", "Medians and quartiles on a local engine. Shorter is better.");
    return String.format(
        Locale.ROOT,
        """
        <svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="13" fill="#1f2328">
        <rect width="100%%" height="100%%" fill="#fff"/>
        %s</svg>
        """,
        WIDTH,
        chart.top + LINE + MARGIN,
        chart.shapes);
  }

  private void race(String title, List<Figure> figures) {
    text(MARGIN, "font-weight=\"bold\"", title.replace("`", ""));
    top += LINE;
    double scale = LONGEST_BAR / figures.stream().mapToDouble(Figure::upper).max().orElseThrow();
    for (Figure figure : figures) {
      String colour = figure.name().startsWith("leanindex") ? "#2f81f7" : "#c2c9d1";
      text(BAR_START - 8, "text-anchor=\"end\"", figure.name());
      shape(
          "<rect x=\"%d\" y=\"%d\" width=\"%.1f\" height=\"16\" fill=\"%s\"/>",
          BAR_START, top + 2, figure.median() * scale, colour);
      double end = BAR_START + figure.upper() * scale;
      shape(
          "<path d=\"M%.1f %dH%.1f\" stroke=\"#1f2328\"/>",
          BAR_START + figure.lower() * scale, top + 10, end);
      text((int) end + 6, "class=\"figure\"", Figure.number(figure.median()) + " " + figure.unit());
      top += LINE;
    }
    top += MARGIN;
  }

  private void text(int left, String attributes, String text) {
    String escaped = text.replace("&", "&amp;").replace("<", "&lt;");
    shape("<text x=\"%d\" y=\"%d\" %s>%s</text>", left, top + 15, attributes, escaped);
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private void shape(String format, Object... values) {
    shapes.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
