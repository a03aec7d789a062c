package dev.graftsql.runtime.container;

import java.lang.reflect.Field;
import java.util.Map;
import org.apache.felix.framework.BundleWiringImpl.BundleClassLoader;
import org.osgi.framework.Bundle;
import org.osgi.framework.wiring.BundleWiring;
import org.slf4j.LoggerFactory;

/**
 * When two threads load one class of a bundle at once, Felix 7.0.5 can keep the loser for good, as the owner of that
 * class's lock. A thread holds its task and its context class loader even after it has ended, and so may pin a plugin.
 */
final class ClassLocks {
    private ClassLocks() {}

    static void dropEndedOwners(Bundle bundle) {
        try {
            BundleWiring wiring = bundle.getState() == Bundle.ACTIVE ? bundle.adapt(BundleWiring.class) : null;
            if (wiring == null || !(wiring.getClassLoader() instanceof BundleClassLoader loader)) {
                return;
            }
            Field locks = BundleClassLoader.class.getDeclaredField("m_classLocks");
            locks.setAccessible(true);
            if (locks.get(loader) instanceof Map<?, ?> owners) {
                owners.values().removeIf(owner -> owner instanceof Thread thread && !thread.isAlive());
            }
        } catch (ReflectiveOperationException | RuntimeException failure) {
            // The bundle is going, or the host has brought another Felix.
            LoggerFactory.getLogger(ClassLocks.class).debug("The class locks of {} were not read", bundle, failure);
        }
    }
}
