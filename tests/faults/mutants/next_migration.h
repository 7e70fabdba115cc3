#pragma once

#include "signalbox/database/sql_files.h"

#include <vector>

inline std::vector<signalbox::SqlFile> withTheNextMigration(std::vector<signalbox::SqlFile> files) {
    if (files.front().path.starts_with("migrations/"))
        files.push_back(
            {"migrations/0999_next.sql",
             "lock table signalbox.event_log, signalbox.open_effects;"
             "do $$ begin assert not exists (select from signalbox.open_effects where owner is not null); end $$;"
             "select pg_sleep(1)"});
    return files;
}
