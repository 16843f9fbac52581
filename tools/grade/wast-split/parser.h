/* Reading a script a token at a time, and the parts that directives are made of. */
#pragma once

#include "lib/base/digest.h"
#include "lib/script/lexer.h"

/* Digests of a run of tokens. Users' baselines hold them, so neither may ever change. */
struct fingerprint {
	struct sha256_ctx key, nameless_key; /* the second leaves out identifiers */
	bool has_identifier;                 /* until it has, the two are the same */
};

void fingerprint_start(struct fingerprint *fingerprint);
void fingerprint_add(struct fingerprint *fingerprint, struct token token);
/* Before either digest is taken. */
void fingerprint_end(struct fingerprint *fingerprint);

struct parser {
	struct lexer lexer;
	struct token token;         /* the next one; never an annotation */
	const uint8_t *taken_end;   /* of the one before */
	struct fingerprint content; /* the tokens taken since it was last reset */
	bool skips_content;         /* for a directive that needs no key */
	const char *unknown_form;   /* a kind of value that was met and is not known */
};

void parser_start(struct parser *parser, const char *file, struct bytes source);
struct token take(struct parser *parser);
struct token expect(struct parser *parser, enum token_kind kind, const char *complaint);
void expect_close(struct parser *parser);
bool take_atom(struct parser *parser, const char *atom);
/* Whether a list that starts with this keyword comes next. */
bool at_list(const struct parser *parser, const char *keyword);
/* Takes everything up to the parenthesis that closes the list `open`, and leaves that. */
void skip_rest(struct parser *parser, struct token open);
/* Appends the next string as a field. */
void take_string(struct parser *parser, struct text *field);
/* An identifier as a field, which the caller frees, or NULL if none comes next. */
char *take_identifier(struct parser *parser);

/* values.c: appends each value up to the end of the list. Results may be patterns. */
void take_values(struct parser *parser, struct text *out, bool are_results);

/* old-names.c: gives the instructions and types in a module's text the names of today. */
void replace_old_names(struct text *module);

/* module.c */
struct module {
	char file[32]; /* named for its content */
	char key[9],
	    nameless_key[9]; /* the same wherever it stands, whatever its comments and layout */
	char *imported;      /* the module names that its text imports from */
	bool is_binary;
};
/* Takes the rest of the list `open`, or of the script if that is no TOKEN_OPEN. */
struct module take_module_body(struct parser *parser, struct token open, struct text *content);
