package dev.graftsql.engine.parser;

import dev.graftsql.engine.parser.grammar.SqlParser;
import dev.graftsql.engine.parser.grammar.SqlParser.SelectItemContext;
import dev.graftsql.error.GraftException;
import dev.graftsql.error.Origin;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.Literal;
import dev.graftsql.expression.UnresolvedAttribute;
import dev.graftsql.type.AtomicType;
import dev.graftsql.value.Bytes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/**
 * {@code IDENTIFIER('db.' || :table)} → {@code `db`.`sales`}, before parsing, so that the clause serves wherever a name
 * does. Its value can only ever become a name, which makes it the safe way to take one from a user.
 */
final class IdentifierClauses {
    private final Builders written;
    private final Function<Expression, Literal> constants;
    private final List<CommonToken> expanded = new ArrayList<>();
    private final List<Origin> passing = new ArrayList<>();

    private IdentifierClauses(Builders written, Function<Expression, Literal> constants) {
        this.written = written;
        this.constants = constants;
    }

    /** The text with names in place of its clauses. Inner ones go first, as their parentheses close first. */
    static SqlText expand(Builders written, Function<Expression, Literal> constants, AddedSyntax syntax) {
        IdentifierClauses clauses = new IdentifierClauses(written, constants);
        List<CommonToken> expanded = clauses.expanded;
        Deque<Integer> open = new ArrayDeque<>();
        for (CommonToken token : written.sql().tokens()) {
            expanded.add(token);
            if (token.getType() == SqlParser.OPEN) {
                open.push(expanded.size() - 1);
                if (open.size() > ParseLimits.NESTING) {
                    throw ParseLimits.exceeded("levels of nesting", ParseLimits.NESTING);
                }
            } else if (token.getType() == SqlParser.CLOSE && !open.isEmpty()) {
                clauses.replaceFrom(open.pop() - 1);
            }
        }
        return written.sql().withTokens(expanded, clauses.passing, new SqlText.Additions(syntax, written::forTrial));
    }

    static boolean isKeyword(Token token) {
        return token.getType() == SqlParser.WORD && token.getText().equalsIgnoreCase("IDENTIFIER");
    }

    /** Whether the token is a part of a clause's value. */
    static boolean isComputed(Token token) {
        return token.getStopIndex() - token.getStartIndex() + 1
                != token.getText().length();
    }

    /** The error for a clause that was left as it is. */
    static GraftException notConstant(Origin clause) {
        return new GraftException(
                        "NOT_A_CONSTANT_STRING.NOT_CONSTANT",
                        "IDENTIFIER takes a constant: literals, parameters, variables and built-in functions of them.")
                .at(clause);
    }

    private void replaceFrom(int start) {
        int before = start > 0 ? expanded.get(start - 1).getType() : Token.EOF;
        // The names of parameters and hints are syntax.
        if (start < 0
                || !isKeyword(expanded.get(start))
                || before == SqlParser.COLON
                || before == SqlParser.HINT_START) {
            return;
        }
        Origin origin = written.sql().origin(expanded.get(start), expanded.getLast());
        List<CommonToken> argument = expanded.subList(start + 2, expanded.size() - 1);
        String name = joined(argument, origin);
        if (name == null && !(before == SqlParser.AS && argument.size() == 1)) {
            name = computed(argument, origin);
        }
        if (name != null) {
            expanded.subList(start, expanded.size()).clear();
            expanded.addAll(parts(name, origin));
        }
    }

    /** The value of strings and parameters, side by side or joined by ||; null for any other argument. */
    private @Nullable String joined(List<CommonToken> tokens, Origin origin) {
        List<Token> pieces = new ArrayList<>();
        int index = 0;
        while (index < tokens.size()) {
            int type = tokens.get(index).getType();
            if (type == SqlParser.COLON && index + 1 < tokens.size() && Tokenizer.isWord(tokens.get(index + 1))) {
                index++;
            } else if (type != SqlParser.STRING && type != SqlParser.QUESTION_MARK) {
                return null;
            }
            pieces.add(tokens.get(index++));
            index += index + 1 < tokens.size() && tokens.get(index).getType() == SqlParser.CONCAT ? 1 : 0;
        }
        return pieces.isEmpty()
                ? null
                : pieces.stream().map(piece -> value(piece, origin)).collect(Collectors.joining());
    }

    private String value(Token piece, Origin origin) {
        if (piece.getType() == SqlParser.STRING) {
            return written.string(piece);
        }
        passing.add(origin);
        return text(
                piece.getType() == SqlParser.QUESTION_MARK
                        ? written.parameters().at(written.sql().markerNumber(piece), origin)
                        : written.parameters().named(piece.getText(), origin),
                origin);
    }

    /** Null if the tokens may be a list of columns, since a table can be named "identifier". */
    private @Nullable String computed(List<CommonToken> tokens, Origin origin) {
        SqlText part = written.sql().part(tokens);
        SelectItemContext item;
        try {
            item = part.parse(0, SqlParser::wholeExpression).selectItem();
        } catch (GraftException notOneExpression) {
            return null;
        }
        if (item.getChildCount() > 1) {
            return null;
        }
        Expression argument = new Builders(part, written.settings(), written.now(), written.parameters())
                .expression(item.expression());
        if (argument.contains(UnresolvedAttribute.class)
                || Builders.findParameter(item).isPresent()) {
            passing.add(origin);
        }
        try {
            return text(constants.apply(argument), origin);
        } catch (GraftException e) {
            if (!e.condition().startsWith("UNRESOLVED_COLUMN")) {
                throw e.at(origin);
            }
            if (tokens.size() > 1) {
                throw notConstant(origin);
            }
            return null;
        }
    }

    private static String text(Literal value, Origin origin) {
        if (!(value.value() instanceof Bytes text) || value.type() == AtomicType.BINARY) {
            throw new GraftException(
                            "NOT_A_CONSTANT_STRING." + (value.value() == null ? "NULL" : "WRONG_TYPE"),
                            "IDENTIFIER takes a string that is not NULL.")
                    .at(origin);
        }
        return text.toString();
    }

    private static List<CommonToken> parts(String name, Origin origin) {
        List<CommonToken> parts = Tokenizer.tokenize(name, false);
        parts.removeLast();
        boolean valid = parts.size() % 2 == 1;
        for (int index = 0; valid && index < parts.size(); index++) {
            CommonToken part = parts.get(index);
            if (index % 2 == 0 && Tokenizer.isWord(part)) {
                part.setType(SqlParser.WORD);
            }
            valid = index % 2 == 1
                    ? part.getType() == SqlParser.DOT
                    : part.getType() == SqlParser.WORD || part.getType() == SqlParser.QUOTED_NAME;
            part.setStartIndex(origin.start());
            part.setStopIndex(origin.end() - 1);
        }
        if (!valid) {
            throw new GraftException(
                            parts.isEmpty() ? "PARSE_EMPTY_STATEMENT" : "PARSE_SYNTAX_ERROR",
                            "'" + name + "' is not a name; a part of it may need backticks.")
                    .at(origin);
        }
        return parts;
    }
}
