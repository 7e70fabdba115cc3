#pragma once

#include "models/session/health.h"

#include <QAbstractButton>

namespace signalbox::console {

/// A database's verdict as a colour and a word, and as much of its cause as there is room for.
class VerdictChip : public QAbstractButton {
public:
    VerdictChip();

    void take(const Health& health);
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return {96, 28}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString m_word;
    QString m_cause;
    Tone m_tone = Tone::Neutral;
};

} // namespace signalbox::console
