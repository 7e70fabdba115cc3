#include "ui/widgets/period_picker.h"

#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"

#include <QDateTimeEdit>
#include <QDialog>
#include <QFormLayout>

namespace signalbox::console {

void pickPeriod(QWidget* parent, const Clock& clock, const QDateTime& since, const QDateTime& until,
                const std::function<void(const QDateTime&, const QDateTime&)>& picked) {
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Between");
    auto* form = new QFormLayout(dialog);
    form->setSizeConstraint(QLayout::SetFixedSize);
    const auto addTime = [&](const QString& label, const QDateTime& time) {
        auto* edit = new QDateTimeEdit;
        edit->setTimeSpec(clock.zoned(time).timeSpec());
        edit->setDisplayFormat("yyyy-MM-dd HH:mm:ss");
        edit->setDateTime(clock.zoned(time));
        edit->setCalendarPopup(true);
        edit->setAccessibleName(label);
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
