#pragma once

#include "signalbox/oversight/actions/report.h"
#include "signalbox/oversight/queries/names.h"
#include "ui/shell/shell.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"

#include <QDialog>
#include <QFormLayout>

class QProgressBar;

namespace signalbox::console {

/// The one way in which the console acts: it asks, works in the background with progress and a Stop button, and
/// reports. After an error the form is still there. It deletes itself when it closes.
class ActionDialog : public QDialog {
    Q_OBJECT
public:
    using Work = std::function<Report(const Operator&, Progress&)>;
    /// High if it sends or cannot be undone, which its button then shows.
    enum class Risk { Low, High };

    ActionDialog(const Shell& shell, QWidget* parent, const QString& title, const QString& explanation,
                 const QString& button, Risk risk = Risk::Low);

    void setTitle(const QString& title);
    void setExplanation(const QString& text) { m_explanation->setText(breakable(text)); }
    void setConfirmText(const QString& text, Risk risk);
    QFormLayout* form() const { return m_form; }
    template <typename Widget>
    Widget* addField(const QString& label, Widget* widget) {
        m_form->addRow(plainLabel(label), widget);
        return widget;
    }

    /// A field for the audit log. Unless it is optional, the button is off while it is empty.
    QLineEdit* addNote(bool isRequired = false);
    /// A choice among the names of a kind, which are read in the background.
    QComboBox* addNames(const QString& label, NameKind kind, const QString& chosen = {});

    /// `read` turns the form into work. What it throws is shown as an error.
    void onConfirm(std::function<Work()> read) { m_read = std::move(read); }
    /// For a form that leads on to another dialog in place of doing work. What `proceed` throws is shown as an error.
    void onProceed(std::function<void()> proceed) { m_proceed = std::move(proceed); }
    /// The button is on while this holds. Call `updateButtons` when it may have changed.
    void setReady(std::function<bool()> ready);
    void updateButtons();
    /// For work that changes nothing in the database, and so is allowed on a read-only connection.
    void setChangesNothing() { m_changesNothing = true; }
    /// Starts the work without asking.
    void confirm();

    /// Background work that has to end before the user can confirm, such as counting rows.
    template <typename Prepare, typename Done>
    void prepare(const QString& text, Prepare work, Done done) {
        attempt(text, std::move(work), std::move(done));
        m_needsPreparing = true;
    }
    /// The same for work that the user can do without, or try again: if it fails, they can still confirm.
    template <typename Prepare, typename Done>
    void attempt(const QString& text, Prepare work, Done done) {
        m_needsPreparing = false;
        m_error->say(Tone::Bad, {});
        enter(Stage::Preparing, text);
        m_job.start([work, actor = m_shell.session.actor()](Progress& progress) { return work(actor, progress); },
                    [this, done](const auto& result) {
                        enter(Stage::Asking);
                        done(result);
                    });
    }
    /// Stopping such work then leaves the form open, and `done` still gets what there is.
    void keepOpenWhenStopped() { m_staysWhenStopped = true; }
    /// Its result is no longer wanted.
    void abandonPreparing();
    void showReport(const Report& report);
    /// Shows an error above the buttons, and the form stays.
    void fail(const QString& message);
    void reject() override;

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    enum class Stage { Preparing, Asking, Working, Finished };
    bool isStoppable() const {
        return m_stage == Stage::Working || (m_stage == Stage::Preparing && m_staysWhenStopped);
    }
    void enter(Stage stage, const QString& text = {});
    void finish(const Report& report);

    Shell m_shell;
    Job m_job;
    Stage m_stage = Stage::Asking;
    bool m_changesNothing = false;
    bool m_staysWhenStopped = false;
    bool m_needsPreparing = false;
    std::function<Work()> m_read;
    std::function<void()> m_proceed;
    std::function<bool()> m_ready = [] { return true; };

    QLineEdit* m_requiredNote = nullptr;
    QLabel* m_title;
    QLabel* m_explanation;
    QWidget* m_fields;
    QFormLayout* m_form;
    QBoxLayout* m_reportPlace;
    QWidget* m_report = nullptr;
    Banner* m_error;
    QProgressBar* m_progress;
    QLabel* m_status;
    QPushButton* m_cancel;
    QPushButton* m_confirm;
};

} // namespace signalbox::console
