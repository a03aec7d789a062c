package dev.graftsql.engine.storage;

import dev.graftsql.error.GraftException;
import dev.graftsql.internal.Offer;
import dev.graftsql.internal.Provided;
import dev.graftsql.internal.ShippedExtensions;
import dev.graftsql.setting.Settings;
import dev.graftsql.storage.Location;
import dev.graftsql.storage.Storage;
import dev.graftsql.storage.StorageProvider;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The storages that one statement can use. */
public final class Storages {
    private final List<StorageProvider> providers;
    private final ShippedExtensions shipped;
    private final Settings settings;
    private final Map<List<String>, Storage> opened = new HashMap<>();

    public Storages(List<StorageProvider> providers, ShippedExtensions shipped, Settings settings) {
        this.shipped = shipped;
        this.providers = providers;
        this.settings = settings;
    }

    public synchronized Storage of(Location location) {
        return location.isLocal()
                ? LocalStorage.INSTANCE
                : opened.computeIfAbsent(
                        List.of(location.scheme(), location.authority()),
                        _ -> providerOf(location).storage(location, settings));
    }

    private StorageProvider providerOf(Location location) {
        return providers.stream()
                .filter(provider -> provider.schemes().contains(location.scheme()))
                .findFirst()
                .or(() -> shipped.find(Offer.STORAGE, location.scheme(), StorageProvider.class)
                        .map(Provided::extension))
                .orElseThrow(() -> GraftException.unsupported("the address " + location
                        + " without a plugin that provides the storage " + location.scheme()));
    }
}
