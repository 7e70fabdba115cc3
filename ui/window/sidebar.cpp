#include "ui/window/sidebar.h"

#include <QPainter>

namespace signalbox::console {
namespace {

constexpr int pageIdRole = Qt::UserRole;
constexpr int badgeToneRole = Qt::UserRole + 1;
constexpr int tabOfRole = Qt::UserRole + 2;
constexpr int headingRole = Qt::UserRole + 3;
constexpr int badgeRole = Qt::AccessibleDescriptionRole;

int headingHeightOf(const QModelIndex& index) {
    return index.data(headingRole).toString().isEmpty() ? 0 : index.row() == 0 ? 16 : 24;
}

class SidebarDelegate : public QAbstractItemDelegate {
public:
    using QAbstractItemDelegate::QAbstractItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& index) const override {
        return {0, 26 + headingHeightOf(index)};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const theme::Colours& colours = theme::colours();
        const QRect box = option.rect.adjusted(0, 1 + headingHeightOf(index), 0, -1);
        const QString id = index.data(pageIdRole).toString();
        const QModelIndex current = static_cast<const Sidebar*>(parent())->currentIndex();
        const bool selected = current == index || current.data(tabOfRole) == id;
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setFont(theme::font(11, QFont::DemiBold));
        painter->setPen(colours.muted);
        painter->drawText(box.left() + theme::gap, box.top() - theme::tight, index.data(headingRole).toString());
        painter->setPen(option.state & QStyle::State_HasFocus ? QPen(colours.accent) : Qt::NoPen);
        painter->setBrush(selected                                 ? colours.selection
                          : option.state & QStyle::State_MouseOver ? colours.hover
                                                                   : colours.surface);
        painter->drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
        theme::icon(id, selected ? Tone::Info : Tone::Neutral)
            .paint(painter, QRect(box.left() + theme::gap, box.top() + 3, 18, 18));
        painter->setFont(theme::font(13, selected ? QFont::DemiBold : QFont::Normal));
        painter->setPen(colours.text);
        painter->drawText(box.adjusted(theme::wide + theme::roomy, 0, 0, 0), Qt::AlignVCenter, index.data().toString());

        if (const QString badge = index.data(badgeRole).toString(); !badge.isEmpty()) {
            const auto tone = static_cast<Tone>(index.data(badgeToneRole).toInt());
            painter->setFont(theme::font(11, QFont::DemiBold));
            const int width = std::max(painter->fontMetrics().horizontalAdvance(badge) + theme::roomy, 20);
            const QRect pill(box.right() - width - theme::tight, box.top() + 3, width, 18);
            painter->setPen(Qt::NoPen);
            painter->setBrush(theme::tintOf(tone));
            painter->drawRoundedRect(pill, 9, 9);
            painter->setPen(theme::colourOf(tone));
            painter->drawText(pill, Qt::AlignCenter, badge);
        }
        painter->restore();
    }
};

} // namespace

Sidebar::Sidebar(const QList<PageEntry>& entries) : m_entries(entries) {
    setObjectName("sidebar");
    setAccessibleName("Pages");
    setItemDelegate(new SidebarDelegate(this));
    setFocusPolicy(Qt::TabFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setAttribute(Qt::WA_Hover);
    for (const PageEntry& entry : entries) {
        auto* added = new QListWidgetItem(entry.title, this);
        added->setData(pageIdRole, entry.id);
        added->setData(badgeToneRole, static_cast<int>(entry.badgeTone));
        added->setData(tabOfRole, entry.tabOf);
        added->setData(headingRole, entry.heading);
        added->setHidden(!entry.tabOf.isEmpty());
    }
    connect(this, &QListWidget::currentRowChanged, viewport(), qOverload<>(&QWidget::update));
}

void Sidebar::showBadges(const Pulse& pulse, const Health& health) {
    item(0)->setData(badgeToneRole, static_cast<int>(health.tone()));
    for (int row = 0; row < count(); ++row) {
        const qint64 number = row == 0               ? std::ssize(health.findings)
                              : m_entries[row].badge ? pulse.*m_entries[row].badge
                                                     : 0;
        item(row)->setData(badgeRole, number == 0 ? "" : number > 999 ? "999+" : QString::number(number));
    }
}

} // namespace signalbox::console
