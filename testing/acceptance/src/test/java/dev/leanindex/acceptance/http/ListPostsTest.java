package dev.leanindex.acceptance.http;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ListPostsTest extends ReadOnlyBlackBox {
  @Override
  void given() {
    api.givenPost("@b", "@alice", createdOn(1) + ",'tag':'@java','kind':'@note','flagged':true");
    api.givenPost("@c", "@alice", createdOn(2) + ",'kind':'@note','excerpt':'Short','body':'Long'");
    api.givenPost("@a", "@alice", createdOn(3) + ",'tag':'@java','flagged':false");
    api.givenPost("@d", "@bob", createdOn(4) + ",'tag':'@java','kind':'@link','flagged':true");
  }

  @ParameterizedTest
  @CsvSource({
    "authorId=@alice,                          @a @c @b",
    "authorId=@alice&order=desc,               @a @c @b",
    "authorId=@alice&order=asc,                @b @c @a",
    "authorId=@alice&order=asc&limit=1,        @b @c @a",
    "authorId=@alice&consistent=true,          @a @c @b",
    "authorId=@alice&hydrate=false,            @a @c @b",
    "authorId=@Alice,",
    "authorId=@ali,",
    "tag=@java,                                @d @a @b",
    "kind=@note,                               @c @b",
    "kind=article&from=2100-01-01T00:00:00Z,   @a",
    "flagged=true&from=2100-01-01T00:00:00Z,   @d @b",
  })
  void selectsAndOrders(String query, String ids) {
    assertThat(api.listed("/posts?" + query)).containsExactly(words(ids));
  }

  @ParameterizedTest
  @CsvSource({
    "from=2100-01-02T00:00:00Z,                           @a @c",
    "from=2100-01-02T00:00:00.001Z,                       @a",
    "to=2100-01-02T00:00:00Z,                             @c @b",
    "to=2100-01-01T23:59:59.999Z,                         @b",
    "from=2100-01-02T00:00:00Z&to=2100-01-02T00:00:00Z,   @c",
    "from=2100-01-02T05:30:00%2B05:30&order=asc&limit=1,  @c @a",
    "from=4102531200000&to=4102531200000,                 @c",
    "to=0,",
  })
  void boundsAreInclusive(String bounds, String ids) {
    assertThat(api.listed("/posts?authorId=@alice&" + bounds)).containsExactly(words(ids));
  }

  @Test
  void showsASummaryByDefault() {
    api.get("/posts?kind=@note")
        .is(
            """
            {data:[
              {postId:'@c', authorId:'@alice', title:'Title', excerpt:'Short',
               createdAt:'2100-01-02T00:00:00.000Z'},
              {postId:'@b', authorId:'@alice', title:'Title',
               createdAt:'2100-01-01T00:00:00.000Z'}]}
            """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "title                  | [{postId:'@c',title:'Title'}, {postId:'@b',title:'Title'}]",
        "title,title,postId     | [{postId:'@c',title:'Title'}, {postId:'@b',title:'Title'}]",
        "excerpt                | [{postId:'@c',excerpt:'Short'}, {postId:'@b'}]",
        "body%2Cflagged | [{postId:'@c',body:'Long',flagged:false}, {postId:'@b',flagged:true}]",
        "kind                   | [{postId:'@c',kind:'@note'}, {postId:'@b',kind:'@note'}]",
        "*keys                  | [{postId:'@c'}, {postId:'@b'}]",
        "postId                 | [{postId:'@c'}, {postId:'@b'}]",
      })
  void showsTheFieldsAskedForAndTheId(String fields, String data) {
    api.get("/posts?kind=@note&fields=" + fields).is("{data:" + data + "}");
  }

  @Test
  void aStarShowsTheWholeItem() {
    api.get("/posts?authorId=@bob&fields=*").is("{data:[" + api.stored("/posts/@d").body() + "]}");
  }

  @Test
  void nothingFoundIsAnEmptyLastPage() {
    api.get("/posts?authorId=@nobody").hasStatus(200).is("{data:[]}");
  }
}
