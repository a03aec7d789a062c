package dev.graftsql.connector.iceberg;

import dev.graftsql.table.TableContext;
import dev.graftsql.table.TableProvider;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** The real provider, for a platform without the bundle. A test can step in where it changes a table's record. */
final class Interrupted {
    private final Map<String, Consumer<Runnable>> next = new ConcurrentHashMap<>();

    /** Wraps the next call of a method of {@link TableContext} that gives nothing, which it may run or not. */
    void around(String method, Consumer<Runnable> wrapper) {
        next.put(method, wrapper);
    }

    /** Runs once the next table has been opened. */
    void afterOpening(Runnable step) {
        next.put("open", _ -> step.run());
    }

    TableProvider provider() {
        var real = new IcebergProvider();
        return proxy(TableProvider.class, (self, method, arguments) -> {
            if (method.getName().equals("equals")) {
                return self == arguments[0];
            }
            if (arguments != null && arguments[0] instanceof TableContext context) {
                arguments[0] = watched(context);
            }
            Object result = call(real, method, arguments);
            if (method.getName().equals("open") && next.containsKey("open")) {
                next.remove("open").accept(() -> {});
            }
            return result;
        });
    }

    private TableContext watched(TableContext real) {
        return proxy(TableContext.class, (_, method, arguments) -> {
            Consumer<Runnable> wrapper = next.remove(method.getName());
            if (wrapper == null) {
                return call(real, method, arguments);
            }
            wrapper.accept(() -> call(real, method, arguments));
            return null;
        });
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(Interrupted.class.getClassLoader(), new Class<?>[] {type}, handler));
    }

    private static Object call(Object target, Method method, Object[] arguments) {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw (RuntimeException) e.getCause();
        } catch (IllegalAccessException e) {
            throw new LinkageError(method.toString(), e);
        }
    }
}
