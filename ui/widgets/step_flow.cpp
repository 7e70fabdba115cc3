#include "ui/widgets/step_flow.h"

#include "signalbox/oversight/queries/executions.h"
#include "ui/theme/theme.h"

#include <QKeyEvent>
#include <QPainter>
#include <QTextDocument>

namespace signalbox::console {
namespace {

constexpr QSize stepCardSize{164, 142};
constexpr int startCardWidth = 88;
constexpr int arrowWidth = 18;

QString spanOrDash(std::optional<Duration> span) {
    if (span > std::chrono::seconds(1) && span < std::chrono::seconds(10))
        return QString::number(static_cast<double>(span->count()) / 1000, 'f', 1) + " s";
    return span ? formatSpan(span->count()).section(' ', 0, 1) : "–";
}

QString whatItDoes(const StepFigures& step) {
    const QString does = toQString(step.kind + (step.kind == "wait" ? " for " : " ") + step.target).trimmed();
    return (step.onFailure ? "on failure: " : step.isConditional ? "maybe " : "") + does;
}

QString stepInWords(const StepFigures& step) {
    return QString("%1%2: %3 here, %4 finished, %5. Median %6, last week %7. p95 %8, last week %9.")
        .arg(toQString(step.name), step.kind.empty() ? "" : " (" + whatItDoes(step) + ')', formatCount(step.live),
             formatCount(step.finished), countOf(step.failures, "failure"), spanOrDash(step.median),
             spanOrDash(step.medianBefore), spanOrDash(step.p95), spanOrDash(step.p95Before));
}

class StepCardDelegate : public QAbstractItemDelegate {
public:
    explicit StepCardDelegate(StepFlow& flow) : QAbstractItemDelegate(&flow), m_flow(flow) {}

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& index) const override {
        return {(index.row() == 0 ? startCardWidth : stepCardSize.width()) + arrowWidth, stepCardSize.height()};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const theme::Colours& colours = theme::colours();
        const StepFigures* step = m_flow.stepAt(index.row());
        const QRect card = option.rect.adjusted(1, 1, -arrowWidth, -theme::gap);
        const bool isWorrying = step ? step->hasSlowed() : m_flow.task().inLine > 0;
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        const QColor edge = option.state & QStyle::State_HasFocus ? colours.accent
                            : isWorrying                          ? colours.warning
                                                                  : colours.strong;
        painter->setPen(QPen(edge, 1, step && (step->isConditional || step->onFailure) ? Qt::DashLine : Qt::SolidLine));
        painter->setBrush(isWorrying                               ? theme::tintOf(Tone::Warning)
                          : option.state & QStyle::State_MouseOver ? colours.hover
                                                                   : colours.surface);
        painter->drawRoundedRect(QRectF(card).adjusted(0.5, 0.5, -0.5, -0.5), theme::gap, theme::gap);
        if (m_flow.leadsOn(index.row()))
            paintArrow(*painter, {card.right() + 4.0, card.center().y() + 0.5});
        // One bar runs under a loop and its steps, and one under a parallel step and its branches.
        const auto underline = [&](bool isInside, const char* kind, int depth, const QColor& colour) {
            const int from = card.left() - (isInside ? arrowWidth + 2 : 0);
            if (isInside || step->kind == kind)
                painter->fillRect(QRect(from, card.bottom() + depth, card.right() - from, 2), colour);
        };
        if (step) {
            underline(step->inLoop, "loop", theme::tight - 1, colours.violet);
            underline(step->inParallel, "parallel", theme::tight + 2, colours.accent);
        }

        const QRect room = card.adjusted(theme::gap + 2, theme::gap, -theme::gap - 2, -theme::gap);
        if (step)
            paintStep(*painter, room, *step);
        else
            paintStart(*painter, room);
        painter->restore();
    }

private:
    static void paintArrow(QPainter& painter, QPointF from) {
        const QPointF tip = from + QPointF(arrowWidth - 7, 0);
        painter.setPen(QPen(theme::colours().faint, 1.5, Qt::SolidLine, Qt::RoundCap));
        painter.drawLines({QLineF(from, tip), QLineF(tip, tip + QPointF(-4, -4)), QLineF(tip, tip + QPointF(-4, 4))});
    }

    static void write(QPainter& painter, const QRect& line, const QString& text, const QFont& font,
                      const QColor& colour, Qt::Alignment side = Qt::AlignLeft) {
        painter.setFont(font);
        painter.setPen(colour);
        painter.drawText(line, static_cast<int>(side | Qt::AlignVCenter),
                         painter.fontMetrics().elidedText(text, Qt::ElideRight, line.width()));
    }

    static QRect lineOf(const QRect& room, int top, int height = 16) {
        return {room.left(), room.top() + top, room.width(), height};
    }

    void paintStart(QPainter& painter, const QRect& room) const {
        const theme::Colours& colours = theme::colours();
        const TaskRow& task = m_flow.task();
        write(painter, lineOf(room, 0), "Start", theme::font(13, QFont::DemiBold), colours.text);
        if (task.concurrencyLimit)
            write(painter, lineOf(room, 17),
                  formatCount(*task.concurrencyLimit) + (task.concurrencyBy.empty() ? " at once" : " per key"),
                  theme::font(12), colours.muted);
        write(painter, lineOf(room, 38, 24), formatCount(m_flow.atTheStart()), theme::font(18, QFont::DemiBold),
              task.inLine > 0           ? colours.warning
              : m_flow.atTheStart() > 0 ? colours.text
                                        : colours.faint);
        write(painter, lineOf(room, 62), task.inLine > 0 ? "in line" : "here", theme::font(12), colours.muted);
    }

    static void paintStep(QPainter& painter, const QRect& room, const StepFigures& step) {
        const theme::Colours& colours = theme::colours();
        const QFont small = theme::font(12);
        write(painter, lineOf(room, 0), toQString(step.name), theme::font(13, QFont::DemiBold), colours.text);
        write(painter, lineOf(room, 17), whatItDoes(step), small, colours.muted);
        write(painter, lineOf(room, 38, 24), formatCount(step.live), theme::font(18, QFont::DemiBold),
              step.live > 0 ? colours.text : colours.faint);
        const int afterCount = painter.fontMetrics().horizontalAdvance(formatCount(step.live)) + theme::tight;
        write(painter, lineOf(room, 40, 24).adjusted(afterCount, 0, 0, 0), "here", small, colours.muted);
        if (step.failures > 0)
            write(painter, lineOf(room, 40, 24).adjusted(afterCount + 30, 0, 0, 0),
                  formatCount(step.failures) + " failed", theme::font(12, QFont::DemiBold), colours.bad,
                  Qt::AlignRight);

        const auto row = [&](int top, const QString& label, const QString& now, const QString& before,
                             const QColor& colour) {
            write(painter, lineOf(room, top), label, theme::font(11), colours.muted);
            write(painter, lineOf(room, top).adjusted(0, 0, -54, 0), now,
                  theme::font(label.isEmpty() ? 11 : 12, QFont::Medium), colour, Qt::AlignRight);
            write(painter, lineOf(room, top), before, theme::font(label.isEmpty() ? 11 : 12), colours.muted,
                  Qt::AlignRight);
        };
        const QColor figure = step.hasSlowed() ? colours.warning : colours.text;
        row(68, {}, "now", "last wk", colours.muted);
        row(84, "median", spanOrDash(step.median), spanOrDash(step.medianBefore), figure);
        row(101, "p95", spanOrDash(step.p95), spanOrDash(step.p95Before), figure);
    }

    const StepFlow& m_flow;
};

} // namespace

StepFlow::StepFlow() {
    setObjectName("steps");
    setAccessibleName("Steps");
    setItemDelegate(new StepCardDelegate(*this));
    setFlow(LeftToRight);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFixedHeight(stepCardSize.height() + theme::roomy);
    viewport()->setAttribute(Qt::WA_Hover);
    viewport()->setCursor(Qt::PointingHandCursor);
    connect(this, &QListWidget::clicked, this, [this](const QModelIndex& index) { openRow(index.row()); });
}

void StepFlow::take(const TaskStats& stats) {
    const bool isAnother = m_task.name != stats.task.value().name;
    m_task = stats.task.value();
    m_steps = stats.steps;
    m_atTheStart = stats.atTheStart();
    while (count() > std::ssize(m_steps) + 1)
        delete takeItem(count() - 1);
    while (count() <= std::ssize(m_steps))
        addItem(QString());
    for (int row = 0; row < count(); ++row) {
        const QString text = row > 0 ? stepInWords(*stepAt(row)) : "Start: " + formatCount(m_atTheStart) + " here";
        item(row)->setText(text);
        item(row)->setToolTip(Qt::convertFromPlainText(text, Qt::WhiteSpaceNormal));
    }
    if (const auto busiest = std::ranges::max_element(m_steps, {}, &StepFigures::live);
        isAnother && busiest != m_steps.end())
        scrollToItem(item(busiest->live > 0 ? static_cast<int>(busiest - m_steps.begin()) + 1 : 0));
    viewport()->update();
}

bool StepFlow::leadsOn(int row) const {
    // Nothing tells in which order a C++ task takes its steps. Branches have none, and on_failure follows no one step.
    const StepFigures* next = row + 1 < count() ? stepAt(row + 1) : nullptr;
    const StepFigures* step = stepAt(row);
    return next && !next->kind.empty() &&
           !(step && ((step->inParallel && next->inParallel && !next->inLoop) || step->onFailure != next->onFailure));
}

void StepFlow::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        openRow(std::max(currentRow(), 0));
    else
        QListWidget::keyPressEvent(event);
}

void StepFlow::openRow(int row) {
    if (const StepFigures* step = stepAt(row))
        Q_EMIT linkOpened(ExecutionFilter{.task = m_task.name, .step = step->name});
    else
        Q_EMIT linkOpened(ExecutionFilter{.task = m_task.name,
                                          .waitsFor = m_task.inLine == 0        ? WaitsFor::Worker
                                                      : m_task.concurrencyLimit ? WaitsFor::Slot
                                                                                : WaitsFor::RateLimit});
}

} // namespace signalbox::console
