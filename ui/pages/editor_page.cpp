#include "signalbox/core/text_decoding.h"
#include "signalbox/oversight/queries/definitions.h"
#include "ui/dialogs/apply_dialog.h"
#include "ui/dialogs/file_chooser.h"
#include "ui/pages/editor_place.h"
#include "ui/pages/page.h"
#include "ui/widgets/find_bar.h"
#include "ui/widgets/yaml_editor.h"

#include <QSettings>

namespace signalbox::console {
namespace {

struct LiveDefinitions {
    RevisionRow latest;
    Json outsideEvents = Json::object();

    static LiveDefinitions read(Reader& reader, const Database& database) {
        const RevisionRow none{.appliedAt = {}, .appliedBy = {}, .document = {"{}"}};
        return {readRow(reader, LatestRevisionQuery{}).value_or(none), CheckedDefinitions::outsideEvents(database)};
    }
};

class EditorPage : public Page {
public:
    explicit EditorPage(const Shell& shell)
        : Page(shell, "Definitions", {}), m_editor(new YamlEditor), m_news(new Banner),
          m_state(new ElidedLabel({}, "muted")), m_draftKey("drafts/" + session().profile().name),
          m_loader(session().reads()) {
        addCommand(header(), {.text = "Open…", .shortcut = "Ctrl+O", .run = [this] { askToOpen(); }, .changes = false});
        addCommand(header(),
                   {.text = "Save as…", .shortcut = "Ctrl+S", .run = [this] { askToSave(); }, .changes = false});
        auto* finder = new FindBar(*m_editor);
        addCommand(nullptr,
                   {.text = "Find", .shortcut = "Ctrl+F", .run = [finder] { finder->open(); }, .changes = false});
        body()->addWidget(m_news);
        body()->addWidget(finder);
        auto* card = new Card;
        body()->addWidget(card, 1);
        card->body()->setContentsMargins(1, theme::gap, 1, 0);
        card->body()->addWidget(m_editor, 1);
        addActions(card->addActionBar());
        setFocusProxy(m_editor);
        m_editor->setReadOnly(true);

        connect(m_editor, &YamlEditor::checkChanged, this, &EditorPage::showState);
        connect(&m_loader, &Loader::failed, this, &EditorPage::showError);
        connect(&m_fileJob, &Job::failed, this, shell.say);
        restoreDraft();
    }
    ~EditorPage() override { keepDraft(); }

    void open(const Link& link) override {
        m_wanted = link.as<EditorPlace>().value();
        goToWanted();
    }

private:
    bool isEdited() const { return m_base && m_editor->text() != m_baseText; }
    qint64 countOfKind(bool areWarnings) const {
        return std::ranges::count(m_editor->diagnostics(), areWarnings, &Diagnostic::isWarning);
    }

    void addActions(QBoxLayout* row) {
        row->addWidget(m_state, 1);
        addCommand(row, {.text = "Next mistake",
                         .shortcut = "F8",
                         .run = [this] { m_editor->goToNextDiagnostic(); },
                         .applies = [this] { return !m_editor->diagnostics().empty(); },
                         .changes = false,
                         .role = "flat",
                         .hiddenUnlessItApplies = true});
        addCommand(row, {.text = "Discard edits",
                         .run = [this] { startFromLatest(); },
                         .applies = [this] { return isEdited(); },
                         .changes = false});
        addCommand(row, {.text = "Review…",
                         .shortcut = "Ctrl+Return",
                         .run = [this] { review(); },
                         .applies = [this] { return isEdited() && m_editor->isChecked() && countOfKind(false) == 0; },
                         .changes = false,
                         .role = "primary"});
    }

    void refresh() override {
        if (!m_loader.isBusy())
            refreshAfterAction();
    }

    void refreshAfterAction() override {
        m_loader.load([database = session().actor().forReading()](
                          Reader& reader) { return LiveDefinitions::read(reader, database); },
                      [this](const LiveDefinitions& live) {
                          showError({});
                          m_latest = live.latest;
                          m_editor->setOutsideEvents(live.outsideEvents);
                          const bool isBehind = !m_base || m_base->revision != m_latest.revision;
                          if (m_wasApplied || (isBehind && !isEdited()))
                              startFromLatest();
                          showState();
                          goToWanted();
                      });
    }

    /// As an edit, so that undo brings back what was typed.
    void replaceText(const QString& text) {
        const int top = m_editor->firstVisibleLine();
        m_editor->selectAll();
        m_editor->replaceSelectedText(text);
        m_editor->setCursorPosition(std::min(top, m_editor->lines() - 1), 0);
        m_editor->setFirstVisibleLine(top);
    }

    void startFromLatest() {
        const bool isFirst = !m_base;
        m_base = {static_cast<int>(m_latest.revision), m_latest.document.parsed()};
        // What has just been applied stays as it was typed, with its comments.
        const bool staysAsTyped = std::exchange(m_wasApplied, false) && m_editor->definitions() == m_base->document;
        m_baseText = staysAsTyped ? m_editor->text() : toQString(toYaml(m_base->document));
        m_editor->setReadOnly(false);
        if (isFirst)
            m_editor->setText(m_baseText);
        else if (!staysAsTyped)
            replaceText(m_baseText);
        keepDraft();
    }

    void goToWanted() {
        if (m_base && !m_wanted.name.empty())
            m_editor->goToEntry(m_wanted.section, std::exchange(m_wanted.name, {}));
    }

    void showState() {
        if (!m_base)
            return;
        if (m_editor->isChecked()) {
            QStringList parts{(isEdited() ? "Edited from revision " : "Revision ") + QString::number(m_base->revision),
                              countOfKind(false) == 0 ? "no mistakes" : countOf(countOfKind(false), "mistake")};
            if (countOfKind(true) > 0)
                parts.append(countOf(countOfKind(true), "warning"));
            m_state->setText(parts.join(" · ") + " · Ctrl+Space completes");
        }
        m_news->say(Tone::Info,
                    m_latest.revision <= m_base->revision || m_wasApplied
                        ? QString()
                        : toQString(m_latest.appliedBy) + " has applied revision " +
                              QString::number(m_latest.revision) +
                              " since you began. The review puts your edits on top of it, and says where they meet.");
        updateCommands();
    }

    void review() {
        askToGoLive(
            shell(), this, "Apply the edits",
            [base = *m_base, edited = m_editor->definitions()](const Operator& actor) {
                return DefinitionsPlan::ofEdit(actor, "the console's editor", base, edited);
            },
            [this] {
                m_wasApplied = true;
                refreshAfterAction();
            });
    }

    void askToOpen() {
        askForFile(this, "Open definitions", definitionsFileTypes(), {}, [this](const QString& path) {
            m_fileJob.start(
                [path](Progress&) { return toQString(decodeText(DefinitionsFile::read(path.toStdString()).bytes)); },
                [this](QString text) { replaceText(text.replace("\r\n", "\n").replace('\r', '\n')); });
        });
    }

    void askToSave() {
        askForFile(this, "Save definitions", definitionsFileTypes(), "signalbox.yaml", [this](const QString& path) {
            m_fileJob.start([path, text = m_editor->text().toStdString()](
                                Progress&) { return saveText(path, text), "Saved " + path + '.'; },
                            shell().say);
        });
    }

    void hideEvent(QHideEvent* /*event*/) override { keepDraft(); }

    /// Another console may have left a draft, which is not this one's to remove.
    void keepDraft() {
        if (isEdited())
            QSettings().setValue(m_draftKey,
                                 QVariantList{m_base->revision, toQString(m_base->document.dump()), m_editor->text()});
        else if (m_hasDraft)
            QSettings().remove(m_draftKey);
        m_hasDraft = isEdited();
    }

    void restoreDraft() {
        const QVariantList draft = QSettings().value(m_draftKey).toList();
        if (draft.size() != 3)
            return;
        m_base = {draft[0].toInt(), Json::parse(draft[1].toString().toStdString())};
        m_baseText = toQString(toYaml(m_base->document));
        m_editor->setReadOnly(false);
        m_editor->setText(draft[2].toString());
        m_hasDraft = true;
    }

    YamlEditor* m_editor;
    Banner* m_news;
    QLabel* m_state;
    /// The session is gone by the time that this page goes.
    QString m_draftKey;
    Loader m_loader;
    Job m_fileJob;
    RevisionRow m_latest;
    /// What the text began as. None until that is read.
    std::optional<StoredDefinitions> m_base;
    QString m_baseText;
    EditorPlace m_wanted;
    bool m_wasApplied = false;
    bool m_hasDraft = false;
};

} // namespace

PageEntry editorPage() {
    return {"editor", "Editor", makePage<EditorPage>, leadsTo<EditorPlace>};
}

} // namespace signalbox::console
