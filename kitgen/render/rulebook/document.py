from kitgen.render.rulebook import rule_book_pdf as rule_book_pdf
