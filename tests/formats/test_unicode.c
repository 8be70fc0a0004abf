/* One text gives one scenario, however it was saved and whatever the host's locale. */
#include "reading.h"

#include <locale.h>
#include <stdlib.h>

TEST(composed_and_decomposed_accents_make_one_name) {
    assert_names("actions: [{name: Buy, gives: Cafe\u0301}, {name: Sit, needs: Caf\u00E9}]",
                 THRONG_FACT, "Caf\u00E9");
    assert_names("facts: \u1112\u1161\u11AB\nactions: [{name: Sit, needs: \uD55C}]", THRONG_FACT,
                 "\uD55C");
    assert_names(
        "parameters: {gro\u0308: 2}\ntables: {e\u0301: [{a\u0308: x}]}\n"
        "actions: [{name: <gr\u00F6 + 1><\u00E4><\u00FC>, for: 'rows of \u00E9, u\u0308 in y'}]",
        THRONG_ACTION, "3xy");
    assert_names("actions: [{name: Sit\u00A0down\u00A0}]", THRONG_ACTION, "Sit down");
}

TEST(a_letter_has_a_limit_on_its_accents) {
    text name = {"a"};
    for (int i = 0; i <= 100; i++)
        text_join(&name, "", "\u0301");
    assert_refused(text_format("facts: ^%s", name.chars).chars, "100 accents");
}

TEST(json_may_escape_a_character_as_a_surrogate_pair) {
    assert_names(
        "actions: [{\"name\": \"\\ud83d\\ude89 \\uD842\\uDFB7\"}, {name: '\\ud83d\\ude89'},\n"
        "  {\"name\": \"a\\\\ud83d\"}]",
        THRONG_ACTION, "\U0001F689 \U00020BB7 \\ud83d\\ude89 a\\ud83d");
    assert_file_refused("{\"throng\": 1, \"name\": \"\\ud83d\\ude89\", ^\"tock\": 1}",
                        "no key 'tock'");
    assert_file_refused("{\"throng\": 1, \"name\": \"\\u^d83d\"}", "half of a pair");
    assert_file_refused("^// One\n{\n\"throng\": 1,\n\"name\": \"a\"}", "starts with '#'");
    assert_file_refused("{\n^// One\n\"throng\": 1, \"name\": \"a\"}", "starts with '#'");
}

/* Turkish has a decimal comma, and its capital of "i" is not "I". */
static bool set_turkish_locale(void) {
    char folder[] = "/tmp/throng-locale-XXXXXX";
    assert_non_null(mkdtemp(folder));
    /* NOLINTBEGIN(cert-env33-c): The commands hold nothing from outside. */
    bool is_set =
        system(text_format("localedef -i tr_TR -f ISO-8859-9 %s/tr", folder).chars) == 0 &&
        setenv("LOCPATH", folder, 1) == 0 && setlocale(LC_ALL, "tr");
    assert_int_equal(system(text_format("rm -r %s", folder).chars), 0);
    /* NOLINTEND(cert-env33-c) */
    return is_set;
}

TEST(the_hosts_locale_changes_no_reading_and_no_message) {
    if (!set_turkish_locale())
        skip();
    assert_names("ACTIONS: [{NAME: <1.5 MIN / 4 s>}]", THRONG_ACTION, "22.5");
    assert_entry_refused("chances: {A: ^1.5}", "not 1.5");
    assert_warned_once("actions: [{name: Scan, takes: 0.5}]", "0.5 s");
    assert_string_equal(localeconv()->decimal_point, ",");
    assert_non_null(setlocale(LC_ALL, "C"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(composed_and_decomposed_accents_make_one_name),
        cmocka_unit_test(a_letter_has_a_limit_on_its_accents),
        cmocka_unit_test(json_may_escape_a_character_as_a_surrogate_pair),
        cmocka_unit_test(the_hosts_locale_changes_no_reading_and_no_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
