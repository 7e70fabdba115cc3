#include "ui/widgets/period_picker.h"

#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"

#include <QDateTimeEdit>
#include <QDialog>
#include <QFormLayout>

namespace signalbox::console {

QDateTimeEdit* makeTimeEdit(const QString& name, const Clock& clock) {
    auto* edit = new QDateTimeEdit;
    edit->setTimeSpec(clock.zoned(clock.now()).timeSpec());
    edit->setDisplayFormat("yyyy-MM-dd HH:mm:ss");
    edit->setDateTime(clock.zoned(clock.now()));
    edit->setCalendarPopup(true);
    edit->setAccessibleName(name);
    return edit;
}

void pickPeriod(QWidget* parent, const Clock& clock, const QDateTime& since, const QDateTime& until,
                const std::function<void(const QDateTime&, const QDateTime&)>& picked) {
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Between");
    auto* form = new QFormLayout(dialog);
    form->setSizeConstraint(QLayout::SetFixedSize);
    const auto addTime = [&](const QString& label, const QDateTime& time) {
        QDateTimeEdit* edit = makeTimeEdit(label, clock);
        edit->setDateTime(clock.zoned(time));
        form->addRow(plainLabel(label), edit);
        return edit;
    };
    const QDateTimeEdit* from = addTime("From", since.isValid() ? since : clock.now().addSecs(-3600));
    const QDateTimeEdit* to = addTime("Until", until.isValid() ? until : clock.now());
    auto* error = new Banner;
    QPushButton* show = makeButton("Show", "primary");
    show->setDefault(true);
    form->addRow(error);
    form->addRow(show);
    QObject::connect(show, &QPushButton::clicked, dialog, [=] {
        if (from->dateTime() >= to->dateTime())
            return error->say(Tone::Bad, "It must begin before it ends.");
        picked(from->dateTime(), to->dateTime());
        dialog->accept();
    });
    dialog->open();
}

} // namespace signalbox::console
