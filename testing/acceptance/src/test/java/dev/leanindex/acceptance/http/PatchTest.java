package dev.leanindex.acceptance.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.acceptance.client.Answer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PatchTest extends BlackBox {
  private static final String FLAGGED = "/posts?flagged=true&from=" + FAR_END;

  private Answer post;

  @BeforeEach
  void givenAPost() {
    post =
        api.givenPost(
            "@p",
            "@alice",
            createdOn(1) + ",'body':'Long','tag':'@java','kind':'@note','flagged':true");
  }

  @AfterEach
  void deleteIt() {
    api.close();
  }

  @Test
  void changesTheFieldsGivenAndNoOthers() {
    Answer patched =
        api.patch(
                "/posts/@p",
                "{'title':'New','excerpt':'Short'}",
                "Content-Type",
                "application/merge-patch+json")
            .is(
                """
                {postId:'@p', authorId:'@alice', title:'New', excerpt:'Short', body:'Long',
                 tag:'@java', kind:'@note', flagged:true, createdAt:'2100-01-01T00:00:00.000Z',
                 updatedAt:'${json-unit.any-string}'}
                """);
    assertThat(patched.text("updatedAt")).isGreaterThan(post.text("updatedAt"));
    assertThat(api.stored("/posts/@p").is(patched.body()).etag())
        .isEqualTo(patched.etag())
        .isNotEqualTo(post.etag());
  }

  @Test
  void aPostMovesBetweenLists() {
    api.patch("/posts/@p", "{'authorId':'@bob','tag':'@go','kind':'@link','flagged':false}");
    for (String left : words("authorId=@alice tag=@java kind=@note")) {
      api.assertListed("/posts?fields=*keys&" + left);
    }
    for (String joined : words("authorId=@bob tag=@go kind=@link")) {
      api.assertListed("/posts?fields=*keys&" + joined, "@p");
    }
    api.assertListed(FLAGGED + "&fields=*keys");

    api.patch("/posts/@p", "{'flagged':true}");
    api.assertListed(FLAGGED, "@p");
  }

  @Test
  void nullRemovesAFieldOrRestoresItsDefault() {
    api.patch("/posts/@p", "{'tag':null,'body':null,'kind':null,'flagged':null}")
        .has("{kind:'article', flagged:false}")
        .lacks("tag", "body");
    api.assertListed("/posts?tag=@java&fields=*keys");
    api.assertListed(FLAGGED + "&fields=*keys");
    api.assertListed("/posts?kind=article&from=" + FAR_END, "@p");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{}",
        "{'title':'Title','flagged':true}",
        "{'excerpt':null}",
        "{'postId':'@p','createdAt':'2100-01-01T01:00:00+01:00'}",
      })
  void aPatchThatChangesNothingWritesNothing(String patch) {
    assertThat(api.patch("/posts/@p", patch).is(post.body()).etag()).isEqualTo(post.etag());
    api.stored("/posts/@p").is(post.body());
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '"',
      value = {"postId, '@other'", "postId, null", "createdAt, 0", "createdAt, null"})
  void theIdAndTheTimeAreFixed(String field, String value) {
    api.patch("/posts/@p", "{'title':'New','" + field + "':" + value + "}").isInvalid(field);
    api.stored("/posts/@p").is(post.body());
  }

  @Test
  void aMissingItemIsNotCreated() {
    api.patch("/posts/@missing", "{'authorId':'@alice','title':'T'}").isNotFound();
    api.patch("/tickets/@missing", "{}").isNotFound();
    api.stored("/posts/@missing").isNotFound();
  }
}
