#pragma once

#include "ui/shell/shell.h"
#include "ui/widgets/filter_bar.h"

#include <QPushButton>

namespace signalbox::console {

/// A menu of the filters and columns that the user has saved for a list, under their names.
class ViewsButton : public QPushButton {
public:
    ViewsButton(Shell shell, const QString& list, FilterBar& filters);

private:
    void fillMenu();
    void askToSave();

    Shell m_shell;
    QString m_key;
    FilterBar& m_filters;
};

} // namespace signalbox::console
