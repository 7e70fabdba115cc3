#pragma once

#include "ui/widgets/boxes.h"
#include "ui/widgets/labels.h"

#include <QPushButton>

namespace signalbox::console {

/// A sentence on a coloured ground with an icon. It is hidden while it has nothing to say.
class Banner : public QWidget {
public:
    Banner();
    void say(Tone tone, const QString& text);
    QString text() const { return m_text->text(); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Tone m_tone = Tone::Neutral;
    QLabel* m_text;
};

} // namespace signalbox::console
