#include "ui/widgets/cell_delegate.h"

#include "ui/theme/theme.h"
#include "ui/widgets/record_view.h"

#include <QPainter>

namespace signalbox::console {
namespace {

void paintStatus(QPainter& painter, const QRect& room, const QString& word, Tone tone) {
    static const QFont font = theme::font(12, QFont::Medium);
    painter.setFont(theme::quickFont(font, word));
    const int width =
        std::min(painter.fontMetrics().horizontalAdvance(word) + 2 * theme::gap, room.width() + theme::gap);
    const QRect pill(room.left(), room.center().y() - 9, width, 20);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::tintOf(tone));
    painter.drawRoundedRect(pill, 10, 10);
    painter.setPen(theme::colourOf(tone));
    painter.drawText(pill, Qt::AlignCenter, painter.fontMetrics().elidedText(word, Qt::ElideRight, width - theme::gap));
}

QColor textColourOf(const Column& column, const Record& record, const Cell& cell) {
    const auto* number = std::get_if<qint64>(&cell.value);
    if (record.gone || (column.kind == Column::Kind::Number && *number == 0))
        return theme::colours().faint;
    if (column.tone != Tone::Neutral)
        return theme::colourOf(column.tone);
    const bool quiet = column.kind == Column::Kind::Time || column.kind == Column::Kind::Code;
    return quiet ? theme::colours().muted : theme::colours().text;
}

} // namespace

CellDelegate::CellDelegate(RecordView& view) : QAbstractItemDelegate(&view), m_view(view) {}

QSize CellDelegate::sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& index) const {
    return {m_view.records().columns()[index.column()].width, theme::rowHeight};
}

void CellDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    static const QFont plain = theme::font();
    static const QFont code = theme::codeFont();
    const theme::Colours& colours = theme::colours();
    const Column& column = m_view.records().columns()[index.column()];
    const QRect cell = option.rect;
    const bool selected = option.state & QStyle::State_Selected;
    painter->fillRect(cell, selected                             ? colours.selection
                            : index.row() == m_view.hoveredRow() ? colours.hover
                                                                 : colours.surface);
    painter->fillRect(cell.left(), cell.bottom(), cell.width(), 1, colours.border);
    const bool isLink = m_view.isLink(index);
    if (m_view.hasFocus() && index.row() == m_view.currentIndex().row() && index.column() == 0)
        painter->fillRect(cell.left(), cell.top(), 2, cell.height(), colours.accent);

    const QString text = index.data().toString();
    if (text.isEmpty())
        return;
    const QRect room = cell.adjusted(index.column() == 0 ? theme::roomy : theme::gap, 0, -theme::gap, -1);
    painter->save();
    const Record& record = m_view.records().records()[index.row()];
    const Cell& content = record.cells[index.column()];
    if (const auto* status = std::get_if<Status>(&content.value)) {
        paintStatus(*painter, room, text, record.gone ? Tone::Neutral : status->tone);
    } else {
        QFont font = column.kind == Column::Kind::Code ? code : plain;
        const bool pointedAt = isLink && (option.state & (QStyle::State_MouseOver | QStyle::State_HasFocus));
        if (pointedAt)
            font.setUnderline(true);
        // No glyph is narrower than 3 pixels, and laying out text is what a table's painting costs.
        const QString visible = text.left(room.width() / 3 + 1);
        painter->setFont(theme::quickFont(font, visible));
        painter->setPen(pointedAt ? colours.info : textColourOf(column, record, content));
        painter->drawText(room, index.data(Qt::TextAlignmentRole).toInt() | Qt::TextSingleLine,
                          painter->fontMetrics().elidedText(visible, Qt::ElideRight, room.width()));
    }
    painter->restore();
}

} // namespace signalbox::console
