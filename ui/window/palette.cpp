#include "ui/window/palette.h"

#include "ui/widgets/controls.h"

#include <QAbstractItemView>
#include <QLineEdit>
#include <QRegularExpression>
#include <QStringListModel>

namespace signalbox::console {
namespace {

QStringList wordsOfName(const QString& typed) {
    static const QRegularExpression name("^[A-Za-z :]{2,}$");
    return name.match(typed).hasMatch() ? typed.split(' ', Qt::SkipEmptyParts) : QStringList();
}

} // namespace

Palette::Palette(QLineEdit* field) : QCompleter(field), m_field(field), m_fitting(new QStringListModel(this)) {
    setModel(m_fitting);
    setWidget(field);
    setMaxVisibleItems(12);
    styleChoices(*this);
    popup()->setAccessibleName("Pages and actions");
    connect(field, &QLineEdit::textEdited, this, [this](const QString& typed) {
        if (!wordsOfName(typed).isEmpty())
            Q_EMIT wanted();
        showFitting();
    });
    connect(this, qOverload<const QString&>(&QCompleter::activated), this, [this](const QString& text) {
        m_field->clear();
        if (const auto jump = std::ranges::find(m_jumps, text, &Jump::text); jump != m_jumps.end())
            jump->run();
    });
}

void Palette::offer(QList<Jump> jumps) {
    m_jumps = std::move(jumps);
    if (m_field->hasFocus() && m_field->isModified() && !hasChoice())
        showFitting();
}

bool Palette::hasChoice() const {
    return popup()->isVisible() && popup()->currentIndex().isValid();
}

void Palette::showFitting() {
    const QStringList words = wordsOfName(m_field->text());
    QStringList fitting;
    for (const Jump& jump : std::as_const(m_jumps)) {
        const auto has = [&](const QString& word) { return jump.text.contains(word, Qt::CaseInsensitive); };
        if (!words.isEmpty() && std::ranges::all_of(words, has))
            fitting.append(jump.text);
    }
    m_fitting->setStringList(fitting);
    fitting.isEmpty() ? popup()->hide() : complete();
}

} // namespace signalbox::console
