#include "signalbox/core/text.h"
#include "tests/engine/model/model.h"
#include "tests/support/engine_helpers.h"

using namespace signalbox;
using namespace signalbox::test;
using namespace signalbox::test::model;

Q_DECLARE_METATYPE(signalbox::test::model::Workers)

/// Holds the engine against a plain model of its rules, on random histories in which the features meet.
/// SIGNALBOX_MODEL_SEED is the first seed, SIGNALBOX_MODEL_BATCHES asks for more, and SIGNALBOX_MODEL_SHRINKS says how
/// many failures of a batch are shrunk.
class ModelTest : public QObject {
    Q_OBJECT

    static constexpr std::size_t batchSize = 40;

    struct Failure {
        History history;
        /// The first request in which the engine and the model differ.
        std::string difference;
        /// How many of its simpler forms have been tried in vain.
        std::size_t tried = 0;
    };

    static unsigned setting(const char* name, unsigned otherwise) {
        return qEnvironmentVariableIsSet(name) ? qEnvironmentVariableIntValue(name) : otherwise;
    }

    /// Empty for a history in which they agree.
    static std::vector<std::string> differences(const std::vector<History>& histories, Workers workers) {
        const auto real = realArrivals(histories, workers);
        std::vector<std::string> all;
        for (std::size_t index = 0; index < histories.size(); ++index) {
            const auto got = linesOf(real[index]);
            const auto wanted = linesOf(expectedArrivals(histories[index], workers));
            const auto [engine, model] = std::ranges::mismatch(got, wanted);
            all.push_back(got == wanted ? ""
                                        : "the engine: " + (engine == got.end() ? "nothing more" : *engine) +
                                              "\nthe model:  " + (model == wanted.end() ? "nothing more" : *model));
        }
        return all;
    }

    /// Each run tries some simpler forms of every failure, and each keeps the first that still fails.
    static void shrink(std::vector<Failure>& failures, Workers workers) {
        for (;;) {
            std::vector<History> candidates;
            std::vector<Failure*> owners;
            for (Failure& failure : failures) {
                const std::vector<History> simpler = simplerThan(failure.history);
                for (auto share = batchSize / failures.size() + 1; share > 0 && failure.tried < simpler.size();
                     --share) {
                    candidates.push_back(simpler[failure.tried++]);
                    owners.push_back(&failure);
                }
            }
            if (candidates.empty())
                return;
            const std::vector<std::string> found = differences(candidates, workers);
            for (std::size_t index = candidates.size(); index-- > 0;) {
                if (!found[index].empty())
                    *owners[index] = {candidates[index], found[index]};
            }
        }
    }

private slots:
    void theReceiverGetsWhatTheModelSays_data() {
        QTest::addColumn<Workers>("workers");
        QTest::newRow("keeping-up") << Workers::KeepUp;
        QTest::newRow("outages") << Workers::HaveOutages;
    }
    void theReceiverGetsWhatTheModelSays() {
        QFETCH(Workers, workers);
        unsigned seed = setting("SIGNALBOX_MODEL_SEED", 1);
        std::size_t failed = 0;
        std::size_t requests = 0;
        for (unsigned batch = setting("SIGNALBOX_MODEL_BATCHES", 1); batch > 0; --batch) {
            std::vector<History> histories;
            while (histories.size() < batchSize)
                requests += expectedArrivals(histories.emplace_back(randomHistory(seed++)), workers).size();
            std::vector<Failure> failures;
            const std::vector<std::string> found = differences(histories, workers);
            for (std::size_t index = 0; index < batchSize; ++index) {
                if (!found[index].empty())
                    failures.push_back({histories[index], found[index]});
            }
            failed += failures.size();
            const auto unshrunk = failures.begin() +
                                  std::min<std::ptrdiff_t>(setting("SIGNALBOX_MODEL_SHRINKS", 1), std::ssize(failures));
            std::vector<Failure> shortest(failures.begin(), unshrunk);
            shrink(shortest, workers);
            std::ranges::copy(shortest, failures.begin());
            for (const Failure& failure : failures)
                std::puts((describe(failure.history) + failure.difference + '\n').c_str());
        }
        QVERIFY(requests > 3 * batchSize);
        QCOMPARE(failed, 0);
    }

    void whatIsErasedIsNowhere() {
        unsigned seed = setting("SIGNALBOX_MODEL_SEED", 1);
        for (unsigned batch = setting("SIGNALBOX_MODEL_BATCHES", 1); batch > 0; --batch) {
            for (const Erasure how : {Erasure::Whole, Erasure::Field}) {
                std::vector<History> histories;
                while (histories.size() < batchSize)
                    histories.push_back(randomHistory(seed++));
                QCOMPARE(QString::fromStdString(
                             joined(tracesAfterErasing(histories, 1 + static_cast<int>(batch % 3), how), "\n")),
                         "");
            }
        }
    }

    void theVerdictIsTrueBothWays() {
        unsigned seed = setting("SIGNALBOX_MODEL_SEED", 1);
        for (unsigned batch = setting("SIGNALBOX_MODEL_BATCHES", 1); batch > 0; --batch) {
            std::vector<History> histories;
            while (histories.size() < batchSize)
                histories.push_back(randomHistory(seed++));
            const int moment = 2 + static_cast<int>(batch % 4);
            QCOMPARE(joined(falseVerdicts(histories, moment), "\n"), "");
        }
    }
};

SIGNALBOX_TEST(ModelTest);
#include "model_test.moc"
