#include "ui/pages/views_button.h"

#include "ui/dialogs/action_dialog.h"

#include <QMenu>
#include <QSettings>

namespace signalbox::console {

ViewsButton::ViewsButton(Shell shell, const QString& list, FilterBar& filters)
    : QPushButton("Views  ▾"), m_shell(std::move(shell)), m_key("views/" + list), m_filters(filters) {
    setProperty("role", "flat");
    setAccessibleName("Views");
    setMenu(new QMenu(this));
    connect(menu(), &QMenu::aboutToShow, this, &ViewsButton::fillMenu);
}

void ViewsButton::fillMenu() {
    menu()->clear();
    qDeleteAll(menu()->findChildren<QMenu*>());
    auto* forget = new QMenu("Delete", menu());
    const QVariantMap views = QSettings().value(m_key).toMap();
    for (const QString& name : views.keys()) {
        const QStringList view = views[name].toStringList();
        menu()->addAction(buttonText(name), this, [this, view] {
            m_filters.setState({Json::parse(view.value(0, "{}").toStdString()), view.value(1)});
        });
        forget->addAction(buttonText(name), this, [this, name, views = views]() mutable {
            views.remove(name);
            QSettings().setValue(m_key, views);
        });
    }
    menu()->addSeparator();
    menu()
        ->addAction("Save this view…", this, &ViewsButton::askToSave)
        ->setEnabled(m_filters.state() != FilterBar::State());
    menu()->addMenu(forget)->setEnabled(!views.isEmpty());
}

void ViewsButton::askToSave() {
    auto* dialog = new ActionDialog(
        m_shell, this, "Save this view",
        "Its filters and columns are kept on this computer. A view of the same name is replaced.", "Save");
    const QLineEdit* name = dialog->addField("Name", makeLineEdit("Name"));
    dialog->setChangesNothing();
    dialog->setReady([name] { return !name->text().trimmed().isEmpty(); });
    connect(name, &QLineEdit::textChanged, dialog, &ActionDialog::updateButtons);
    dialog->onProceed([=, this] {
        QVariantMap views = QSettings().value(m_key).toMap();
        views[name->text().trimmed()] =
            QStringList{toQString(m_filters.state().values.dump()), m_filters.state().period};
        QSettings().setValue(m_key, views);
        dialog->accept();
    });
    dialog->open();
}

} // namespace signalbox::console
