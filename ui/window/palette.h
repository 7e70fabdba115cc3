#pragma once

#include <QCompleter>

#include <functional>

class QLineEdit;
class QStringListModel;

namespace signalbox::console {

/// A page or an action that can be reached by typing a part of its name.
struct Jump {
    QString text;
    std::function<void()> run;
};

/// Offers jumps below a field while words are typed into it. Enter is the field's own unless one of them is chosen.
class Palette : public QCompleter {
    Q_OBJECT
public:
    explicit Palette(QLineEdit* field);

    void offer(QList<Jump> jumps);
    bool hasChoice() const;

Q_SIGNALS:
    /// Something is being typed that may be a name, so `offer` is due.
    void wanted();

private:
    void showFitting();

    QLineEdit* m_field;
    QStringListModel* m_fitting;
    QList<Jump> m_jumps;
};

} // namespace signalbox::console
