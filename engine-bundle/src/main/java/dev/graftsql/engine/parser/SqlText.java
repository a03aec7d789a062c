package dev.graftsql.engine.parser;

import dev.graftsql.engine.parser.grammar.SqlParser;
import dev.graftsql.error.GraftException;
import dev.graftsql.error.Origin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.jspecify.annotations.Nullable;

/** One piece of SQL with its tokens. It runs the grammar over them, and maps parse trees back to places in the text. */
final class SqlText {
    /** Plugins' syntax, and what makes the builders with which its readers are first run over a text. */
    record Additions(AddedSyntax syntax, Function<SqlText, Builders> trial) {
        static final Additions NONE = new Additions(AddedSyntax.NONE, _ -> {
            throw GraftException.internal("This text has no plugin's syntax.");
        });
    }

    private final String text;
    private final List<CommonToken> tokens;
    private final int[] markers;

    private final List<Origin> passingNames;

    private final AddedTokens added;

    private SqlText(
            String text, List<CommonToken> tokens, int[] markers, List<Origin> passingNames, Additions additions) {
        this.added = new AddedTokens(
                tokens, additions.syntax(), () -> additions.trial().apply(this));
        this.text = text;
        this.tokens = tokens;
        this.markers = markers;
        this.passingNames = passingNames;
    }

    /** The text as it is written. It can be parsed once it has been given its final tokens. */
    static SqlText of(String text, boolean doubleQuotedNames) {
        if (text.length() > ParseLimits.LENGTH) {
            throw ParseLimits.exceeded("characters", ParseLimits.LENGTH);
        }
        List<CommonToken> written = Tokenizer.tokenize(text, doubleQuotedNames);
        StreamWords.mark(written);
        return new SqlText(text, written, markers(written), List.of(), Additions.NONE);
    }

    /** Text without IDENTIFIER clauses, ready to be parsed. */
    static SqlText plain(String text) {
        SqlText written = of(text, false);
        return written.withTokens(written.tokens, List.of(), Additions.NONE);
    }

    /** {@code newPassingNames} are the IDENTIFIER clauses that have read a parameter or a variable. */
    SqlText withTokens(List<CommonToken> newTokens, List<Origin> newPassingNames, Additions additions) {
        for (int position = 0; position < newTokens.size(); position++) {
            newTokens.get(position).setTokenIndex(position);
        }
        SqlText ready = new SqlText(text, newTokens, markers, newPassingNames, additions);
        NestedParentheses.mark(newTokens, ready.added);
        NestedTypeLimit.check(newTokens);
        return ready;
    }

    /** Some of the tokens, to be parsed by themselves. */
    SqlText part(List<CommonToken> some) {
        List<CommonToken> copies = new ArrayList<>();
        some.forEach(token -> copies.add(new CommonToken(token)));
        copies.add(new CommonToken(tokens.getLast()));
        return withTokens(copies, List.of(), Additions.NONE);
    }

    /** An IDENTIFIER clause in that part of the text which would not give the same name in another session. */
    Optional<Origin> passingName(Origin within) {
        return passingNames.stream()
                .filter(clause -> clause.start() >= within.start() && clause.end() <= within.end())
                .findFirst();
    }

    String text() {
        return text;
    }

    List<CommonToken> tokens() {
        return tokens;
    }

    /** Where the {@code ?} tokens are in the text, in order. */
    static int[] markers(List<CommonToken> tokens) {
        return tokens.stream()
                .filter(token -> token.getType() == SqlParser.QUESTION_MARK)
                .mapToInt(Token::getStartIndex)
                .toArray();
    }

    boolean hasPositionalMarkers() {
        return markers.length > 0;
    }

    /** How many {@code ?} come before this one. */
    int markerNumber(Token marker) {
        return Arrays.binarySearch(markers, marker.getStartIndex());
    }

    /**
     * Runs a rule of the grammar from the token at {@code first}. SLL prediction is quick, but refuses a few valid
     * texts, so whatever it refuses gets a second try with full LL.
     */
    <T extends ParserRuleContext> T parse(int first, Function<SqlParser, T> rule) {
        return parse(first, null, rule);
    }

    /** The same inside a plugin's syntax, where the text ends at that syntax's next keyword. */
    <T extends ParserRuleContext> T parse(int first, @Nullable Addition inside, Function<SqlParser, T> rule) {
        IntPredicate endsAt = index -> inside != null && added.isKeywordOf(inside, first, index);
        while (true) {
            try {
                return rule.apply(parser(new GrammarTokens(tokens, added, first, endsAt), PredictionMode.SLL));
            } catch (ParseCancellationException _) {
                GrammarTokens stream = new GrammarTokens(tokens, added, first, endsAt);
                try {
                    return rule.apply(parser(stream, PredictionMode.LL));
                } catch (ParseCancellationException e) {
                    if (!added.giveUp(stream.farthest())) {
                        RecognitionException cause = (RecognitionException) Objects.requireNonNull(e.getCause());
                        throw SyntaxErrors.explain(this, tokens.get(stream.farthest()), cause);
                    }
                }
            }
        }
    }

    Origin origin(ParserRuleContext context) {
        return origin(context.getStart(), context.getStop());
    }

    Origin origin(Token token) {
        return origin(token, token);
    }

    Origin origin(Token first, Token last) {
        return new Origin(text, first.getStartIndex(), Math.max(first.getStartIndex(), last.getStopIndex() + 1));
    }

    private SqlParser parser(TokenStream stream, PredictionMode mode) {
        SqlParser parser = new NestingGuard(stream);
        parser.removeErrorListeners();
        parser.setErrorHandler(new BailErrorStrategy());
        parser.setInterpreter(PredictionCache.predictorFor(parser));
        parser.getInterpreter().setPredictionMode(mode);
        return parser;
    }

    /** Counts the rules through which the grammar recurses, so that deep nesting is refused before the stack ends. */
    private final class NestingGuard extends SqlParser {
        private final int[] depths = new int[ruleNames.length];

        NestingGuard(TokenStream stream) {
            super(stream);
        }

        @Override
        public void enterRule(ParserRuleContext context, int state, int rule) {
            if (++depths[rule] > ParseLimits.NESTING) {
                throw ParseLimits.exceeded("levels of nesting", ParseLimits.NESTING)
                        .at(origin(getCurrentToken()));
            }
            super.enterRule(context, state, rule);
        }

        @Override
        public void exitRule() {
            depths[getContext().getRuleIndex()]--;
            super.exitRule();
        }
    }
}
