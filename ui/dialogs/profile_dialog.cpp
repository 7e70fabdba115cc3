#include "ui/dialogs/profile_dialog.h"

#include "signalbox/core/errors.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"

#include <QCheckBox>
#include <QDialog>
#include <QFormLayout>

namespace signalbox::console {

void askForProfile(QWidget* parent, const Profile& profile, std::function<void(const Profile&)> accepted) {
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Connect to a database");
    QLineEdit* name = makeLineEdit("Name", "production");
    QLineEdit* url = makeLineEdit("Connection", "postgresql://user@host:5432/database");
    QLineEdit* password = makeLineEdit("Password", "Leave it empty to use ~/.pgpass");
    QLineEdit* bastion = makeLineEdit("SSH bastion", "None, or user@host, or a host of ~/.ssh/config");
    auto* watched = new QCheckBox("Watch its health while another database is open");
    QComboBox* colour = makeComboBox("Colour");
    auto* remember = new QCheckBox("Keep the password in the system keychain");
    auto* readOnly = new QCheckBox("Read-only: no action can change anything");
    name->setText(profile.name);
    url->setText(profile.withoutPassword().url);
    password->setEchoMode(QLineEdit::Password);
    const QList<std::pair<QString, QString>> swatches{
        {"Blue", "#3b82f6"}, {"Green", "#22a06b"}, {"Amber", "#f59e0b"}, {"Red", "#e5484d"}, {"Pink", "#e054a4"}};
    for (const auto& swatch : swatches)
        colour->addItem(theme::icon("dot", QColor(swatch.second)), swatch.first, swatch.second);
    colour->setCurrentIndex(std::max(colour->findData(profile.colour), 0));
    remember->setChecked(profile.passwordInKeychain);
    bastion->setText(profile.bastion);
    watched->setChecked(profile.isWatched);
    readOnly->setChecked(profile.readOnly);

    auto* form = new QFormLayout;
    form->setSpacing(theme::gap);
    for (QWidget* field : QWidgetList{name, url, password, remember, bastion, colour, readOnly, watched})
        form->addRow(plainLabel(field->accessibleName()), field);
    auto* error = new Banner;
    QPushButton* cancel = makeButton("Cancel");
    QPushButton* confirm = makeButton("Save and connect", "primary");
    confirm->setDefault(true);
    QBoxLayout* buttons = makeRow();
    buttons->addStretch();
    buttons->addWidget(cancel);
    buttons->addWidget(confirm);
    QBoxLayout* column = makeColumn(dialog, theme::wide, theme::roomy);
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->addStrut(540);
    column->addWidget(plainLabel(dialog->windowTitle(), "heading"));
    column->addWidget(
        paragraph("The console starts as an observer. It migrates and sends nothing until you turn that on.", "muted"));
    column->addLayout(form);
    column->addWidget(error);
    column->addLayout(buttons);

    QObject::connect(cancel, &QPushButton::clicked, dialog, &QDialog::reject);
    QObject::connect(confirm, &QPushButton::clicked, dialog, [=] {
        try {
            if (url->text().trimmed().isEmpty())
                throw InvalidInput("it needs a connection string");
            Profile edited = Profile::fromUrl(url->text().trimmed()).withPassword(password->text());
            if (!name->text().trimmed().isEmpty())
                edited.name = name->text().trimmed();
            if (edited.name != profile.name && std::ranges::count(savedProfiles(), edited.name, &Profile::name) > 0)
                throw InvalidInput("another connection has this name already");
            edited.colour = colour->currentData().toString();
            edited.bastion = bastion->text().trimmed();
            if (edited.bastion.startsWith('-') || edited.bastion.contains(' '))
                throw InvalidInput("the bastion is one word, such as ana@bastion.example.org or ssh://bastion:2222: "
                                   "options go into ~/.ssh/config");
            edited.isWatched = watched->isChecked();
            edited.readOnly = readOnly->isChecked();
            edited.passwordInKeychain = remember->isChecked();
            dialog->accept();
            accepted(edited);
        } catch (const InvalidInput& mistake) {
            error->say(Tone::Bad, asSentence(mistake.what()));
        }
    });
    dialog->open();
}

} // namespace signalbox::console
