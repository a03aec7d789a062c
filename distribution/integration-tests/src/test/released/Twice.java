package sample;

import dev.graftsql.extension.FunctionProvider;
import dev.graftsql.function.SqlFunction;
import dev.graftsql.type.AtomicType;
import java.util.List;

/** The user's function in the home. */
public class Twice implements FunctionProvider {
    @Override
    public List<SqlFunction> functions() {
        return List.of(SqlFunction.scalar("twice")
                .takes("n", AtomicType.LONG)
                .returnsLong(AtomicType.LONG, row -> 2 * row.getLong(0)));
    }
}
