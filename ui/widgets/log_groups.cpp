#include "ui/widgets/log_groups.h"

#include "ui/widgets/boxes.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"

#include <QPlainTextEdit>

namespace signalbox::console {
namespace {

constexpr std::size_t mostLinesOfAGroup = 200;

} // namespace

LogGroups::LogGroups()
    : m_statuses(new ElidedLabel(QString())), m_meaning(new ElidedLabel({}, "muted")), m_lines(new QPlainTextEdit) {
    QBoxLayout* column = makeColumn(this, 0, theme::tight);
    QBoxLayout* tabs = makeRow(nullptr, 0, theme::tight);
    for (const auto& [group, name] : enumerators<LogGroup>()) {
        QPushButton* button = m_buttons[group] = makeButton({}, "flat");
        button->setAccessibleName(labelOf(name));
        button->setCheckable(true);
        connect(button, &QPushButton::clicked, this, [this, chosen = group] {
            m_shown = chosen;
            showGroup();
        });
        tabs->addWidget(button);
    }
    tabs->addStretch();
    m_lines->setAccessibleName("Lines");
    m_lines->setReadOnly(true);
    m_lines->setAcceptDrops(false);
    m_lines->setTabChangesFocus(true);
    m_lines->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_lines->setFont(theme::codeFont());
    m_lines->setFixedHeight(124);
    column->addWidget(m_statuses);
    column->addLayout(tabs);
    column->addWidget(m_lines);
    column->addWidget(m_meaning);
    setReconciliation(nullptr);
}

void LogGroups::setReconciliation(std::shared_ptr<const Reconciliation> plan) {
    m_plan = plan && plan->isUsable() ? std::move(plan) : nullptr;
    setVisible(m_plan != nullptr);
    if (!m_plan)
        return;
    m_statuses->setText(toQString("Lines that name a delivery: " + m_plan->search().linesInWords()));
    for (const auto& [group, button] : m_buttons) {
        const auto members = m_plan->groups().find(group);
        const qint64 count = members == m_plan->groups().end() ? 0 : std::ssize(members->second);
        button->setText(labelOf(nameOf(group)) + "  " + formatCount(count));
        button->setVisible(count > 0 || group == LogGroup::Found || group == LogGroup::Missing);
        m_shown = m_shown == group && count == 0 ? LogGroup::Found : m_shown;
    }
    // An empty list would hide what the log does say.
    for (const LogGroup group : {LogGroup::LoggedAsFailed, LogGroup::Undecided}) {
        if (m_plan->groups().at(m_shown).empty() && !m_plan->groups().at(group).empty())
            m_shown = group;
    }
    showGroup();
}

void LogGroups::showGroup() {
    for (const auto& [group, button] : m_buttons)
        button->setChecked(group == m_shown);
    const std::vector<const Candidate*>& members = m_plan->groups().at(m_shown);
    QStringList lines;
    for (std::size_t index = 0; index < std::min(members.size(), mostLinesOfAGroup); ++index)
        lines.append(toQString(m_plan->lineFor(*members[index])));
    m_lines->setPlainText(lines.join('\n'));
    m_meaning->setText(
        asSentence("these are " + m_plan->meaningOf(m_shown)) +
        (members.size() > mostLinesOfAGroup ? " The first " + formatCount(mostLinesOfAGroup) + " are shown." : ""));
}

} // namespace signalbox::console
