#include "signalbox/core/path.h"
#include "signalbox/core/reflection.h"
#include "signalbox/workflows/condition.h"
#include "tests/support/engine_helpers.h"
#include "tests/support/random_json.h"

using namespace signalbox;
using namespace signalbox::test;

/// Holds together the rules that exist both in SQL and in C++.
class OneRuleTest : public QObject {
    Q_OBJECT

private slots:
    void aPathHasTheSameKeys() {
        const TestDatabase database;
        std::mt19937 random(1);
        for (int round = 0; round < 1000; ++round) {
            std::string path;
            for (auto parts = 1 + random() % 7; parts > 0; --parts)
                path += anyOf<std::string>(random, {"a", "é", "0", ".", ".", "\"", "\"", " ", "\\"});
            QCOMPARE(path + database.query("select to_json(signalbox.path_keys($1))", path).value().json().dump(),
                     path + toJson(splitPath(path)).dump());
        }
        const std::vector<std::string> keys{"labels", "service.name", "0"};
        QCOMPARE(joinPath(keys), "labels.\"service.name\".0");
        QCOMPARE(splitPath(joinPath(keys)), keys);
    }

    void aConditionHoldsWhereTheSameFilterPasses() {
        const TestDatabase database;
        const Json fields = Json::parse(R"({"x": {"path": ["x"], "types": ["string", "number", "boolean", "null"]}})");
        const std::vector<Json> texts{"", "a", "ab", "B", "é", "1"};
        std::vector<Json> ordered{0, 1, Json::number("1.0"), -7, Json::number("9007199254740993"), 9007199254740992};
        ordered.insert(ordered.end(), texts.begin(), texts.end());
        std::vector<Json> values{nullptr, true, false};
        values.insert(values.end(), ordered.begin(), ordered.end());
        std::mt19937 random(2);
        int passed = 0;
        for (int round = 0; round < 2000; ++round) {
            Json entry = anyOf(random, values);
            for (auto operators = random() % 3; operators > 0; --operators) {
                const auto name = anyOf<std::string>(random, {"gt", "gte", "lt", "lte", "prefix", "not", "exists"});
                entry = entry.isObject() ? entry : Json::object();
                entry.set(name, name == "exists" ? Json(random() % 2 == 0)
                                                 : anyOf(random, name == "prefix" ? texts
                                                                 : name == "not"  ? values
                                                                                  : ordered));
            }
            const Json filter{{"x", Json::array({entry})}};
            const Json payload = random() % 8 == 0 ? Json::object() : Json{{"x", anyOf(random, values)}};
            const bool passes =
                database
                    .query("select signalbox.passes($1, signalbox.filter_predicate('e', $2, $3)) is true", payload,
                           fields, filter)
                    .value()
                    .boolean();
            QVERIFY2(conditionHolds(filter, payload) == passes, (filter.dump() + " on " + payload.dump()).c_str());
            passed += passes ? 1 : 0;
        }
        QVERIFY(passed > 200 && passed < 1800);
    }
};

SIGNALBOX_TEST(OneRuleTest);
#include "one_rule_test.moc"
