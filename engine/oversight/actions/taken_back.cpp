#include "signalbox/oversight/actions/taken_back.h"

#include "signalbox/database/sql_files.h"
#include "signalbox/oversight/actions/execution_actions.h"
#include "signalbox/oversight/queries/words.h"

namespace signalbox {

TakenBack::TakenBack(const Database& database, const DefinitionsFiles& files) {
    const CheckedDefinitions checked(files, CheckedDefinitions::outsideEvents(database));
    checked.requireValid();
    for (const Row row : database.query("select version_id from signalbox.changed_workflows($1)",
                                        checked.compilation().compiled["workflows"]))
        m_versions.push_back(row[0].integer());
    const std::string live(sqlFile("queries/live_on_versions.sql"));
    for (const Row row : database.query("select task, count(*) from (" + live + ") live group by task", m_versions))
        m_live[row[0].text()] = row[1].integer();
}

std::int64_t TakenBack::count() const {
    std::int64_t sum = 0;
    for (const auto& [workflow, live] : m_live)
        sum += live;
    return sum;
}

std::vector<std::string> TakenBack::lines() const {
    std::vector<std::string> all;
    all.reserve(m_live.size());
    for (const auto& [workflow, live] : m_live)
        all.push_back(words::count(live, "live execution") + " of " + workflow + (live == 1 ? " is" : " are") +
                      " on the version that this takes back");
    return all;
}

Report TakenBack::move(const Operator& actor, const std::string& note, Progress& progress) const {
    Targets targets;
    for (const Row row : actor.forReading().query(sqlFile("queries/live_on_versions.sql"), m_versions))
        targets.add({row["id"].text(), "in " + row["task"].text()});
    return moveExecutionsAction().action.run(actor, targets, note, progress);
}

} // namespace signalbox
