package dev.graftsql.engine.folder;

import dev.graftsql.testkit.TableProviderContract;
import dev.graftsql.testkit.TestPlatform;

class FolderTableContractTest extends TableProviderContract {
    @Override
    protected TestPlatform platform() {
        return TestPlatform.shared();
    }

    @Override
    protected String clauses(String name) {
        return "USING parquet";
    }

    @Override
    protected boolean changesRows() {
        return true;
    }
}
