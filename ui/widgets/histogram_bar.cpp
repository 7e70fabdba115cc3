#include "ui/widgets/histogram_bar.h"

#include "ui/theme/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace signalbox::console {
namespace {

constexpr std::int64_t eventsPerRound = 200'000;
constexpr int captionHeight = 16;
constexpr int barPitch = 8;

} // namespace

HistogramBar::HistogramBar(Session& session) : m_session(session), m_loader(session.reads()) {
    setAccessibleName("When the matches came");
    setFixedHeight(48);
    setCursor(Qt::CrossCursor);
}

void HistogramBar::setQuery(const ListQuery<EventFilter>& query) {
    m_query = query;
    m_shown = {};
    m_depth = eventsPerRound;
    countOn({});
    update();
}

void HistogramBar::refresh() {
    // The more it has had to read, the more seldom. One that the user has made go further stays as it is.
    if (m_depth == eventsPerRound && !m_loader.isBusy() && !m_dragFrom &&
        m_sinceCounted.hasExpired(2000 + m_shown.reach.examined / 4))
        countOn({});
}

void HistogramBar::countOn(const Histogram& sofar) {
    m_sinceCounted.start();
    m_loader.load(
        [query = m_query, sofar](Reader& reader) {
            Histogram more = sofar;
            more.countMore(reader, query);
            return more;
        },
        [this](const Histogram& counted) {
            const bool goesOn = counted.reach.more && counted.reach.examined < m_depth;
            if (!goesOn || counted.reach.examined > m_shown.reach.examined) {
                m_shown = counted;
                const Timestamp now = toTimestamp(m_session.clock().now());
                m_end = std::min(m_query.filter.until.value_or(now), now);
                update();
            }
            if (goesOn)
                countOn(counted);
        });
}

QRect HistogramBar::plot() const {
    return rect().adjusted(theme::roomy, theme::tight, -theme::roomy, -captionHeight);
}

Timestamp HistogramBar::timeAt(int x) const {
    const Timestamp begin = m_shown.oldest.value_or(m_end);
    const double share = std::clamp(static_cast<double>(x - plot().left()) / plot().width(), 0.0, 1.0);
    return begin + std::chrono::duration_cast<Timestamp::duration>((m_end - begin) * share);
}

QString HistogramBar::caption() const {
    const QString matches = countOf(m_shown.total, "match", "matches");
    if (!m_shown.reach.more)
        return matches;
    return matches + " among the newest " + formatCount(m_shown.reach.examined) +
           (m_loader.isBusy() ? "…" : ". Click here to count on");
}

void HistogramBar::hideEvent(QHideEvent* /*event*/) {
    m_loader.cancel();
}

void HistogramBar::paintEvent(QPaintEvent* /*event*/) {
    if (!m_shown.oldest)
        return;
    QPainter painter(this);
    const QRect area = plot();
    const std::vector<std::int64_t> counts = m_shown.over(*m_shown.oldest, m_end, std::max(area.width() / barPitch, 1));
    const std::int64_t highest = std::max<std::int64_t>(std::ranges::max(counts), 1);
    for (int index = 0; index < std::ssize(counts); ++index) {
        const int high =
            counts[index] == 0 ? 0 : std::max(2, static_cast<int>(counts[index] * area.height() / highest));
        painter.fillRect(area.left() + index * barPitch, area.bottom() - high, barPitch - 1, high,
                         theme::colours().accent);
    }
    painter.fillRect(area.left(), area.bottom(), area.width(), 1, theme::colours().strong);
    if (m_dragFrom) {
        QColor veil = theme::colours().accent;
        veil.setAlpha(60);
        painter.fillRect(QRect(QPoint(*m_dragFrom, 0), QPoint(m_dragTo, area.bottom())).normalized(), veil);
    }
    const auto timeText = [this](Timestamp time) {
        return m_session.clock().zoned(toQDateTime(time)).toString("MMM d HH:mm:ss");
    };
    const QRect line(area.left(), area.bottom(), area.width(), captionHeight);
    painter.setFont(theme::font(11));
    painter.setPen(theme::colours().muted);
    painter.drawText(line, Qt::AlignLeft | Qt::AlignVCenter,
                     timeText(m_dragFrom ? timeAt(std::min(*m_dragFrom, m_dragTo)) : *m_shown.oldest));
    painter.drawText(line, Qt::AlignCenter, caption());
    painter.drawText(line, Qt::AlignRight | Qt::AlignVCenter,
                     timeText(m_dragFrom ? timeAt(std::max(*m_dragFrom, m_dragTo)) : m_end));
}

void HistogramBar::mousePressEvent(QMouseEvent* event) {
    if (event->pos().y() <= plot().bottom() && m_shown.oldest) {
        m_dragFrom = m_dragTo = event->pos().x();
    } else if (m_shown.reach.more && m_shown.oldest) {
        m_depth = m_shown.reach.examined + eventsPerRound;
        countOn(m_shown);
    }
}

void HistogramBar::mouseMoveEvent(QMouseEvent* event) {
    m_dragTo = event->pos().x();
    update();
}

void HistogramBar::mouseReleaseEvent(QMouseEvent* event) {
    const std::optional<int> from = std::exchange(m_dragFrom, std::nullopt);
    update();
    if (!from)
        return;
    // Whole bars, so that a click chooses one.
    const auto startOfBar = [this](int x) { return x - (x - plot().left()) % barPitch; };
    Q_EMIT timeChosen(timeAt(startOfBar(std::min(*from, event->pos().x()))),
                      timeAt(startOfBar(std::max(*from, event->pos().x())) + barPitch));
}

} // namespace signalbox::console
