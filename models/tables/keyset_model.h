#pragma once

#include "models/reading/read_pool.h"
#include "models/tables/list_source.h"
#include "models/tables/record_model.h"

namespace signalbox::console {

/// A window of at most `maxRows` on a list of any length.
class KeysetModel : public RecordModel {
    Q_OBJECT
public:
    static constexpr int pageSize = 100;
    static constexpr int maxRows = 2000;
    /// New rows are counted no further than this.
    static constexpr int maxNewCount = 1000;

    /// What the user is doing with the rows.
    struct Attention {
        /// Something is selected, scrolled to or pointed at, so rows must stay where they are.
        bool holdsRows = false;
        /// The rows on screen and the current one.
        QStringList watchedIds = {};
    };

    KeysetModel(Columns columns, ReadPool& pool, const Clock& clock, QObject* parent = nullptr);

    void setAttention(std::function<Attention()> attention) { m_attention = std::move(attention); }
    /// Whether it is a search through slices.
    bool scans() const { return m_source.scans; }
    /// Cancels what is being read, and starts from the top.
    void setSource(ListSource source);
    /// Starts from the top, with the new rows.
    void reload();
    void loadBelow();
    void loadAbove();
    /// Follows the list, or while rows are held, updates them in place and counts the new ones.
    void refresh();
    /// After the user's own action: updates every row and drops those that no longer match.
    void settle();
    /// Ends a search through slices. `loadBelow` goes on with it.
    void stopScan();

    bool isLoading() const { return m_loader.isBusy(); }
    bool hasLoaded() const { return m_loaded; }
    bool hasMoreBelow() const { return m_moreBelow; }
    bool hasMoreAbove() const { return m_moreAbove; }
    bool isScanStopped() const { return m_scanStopped; }
    qint64 examined() const { return m_examined; }
    int newCount() const { return m_newCount; }
    int goneCount() const;
    const QString& error() const { return m_error; }

Q_SIGNALS:
    /// Any of the above has changed.
    void statusChanged();

private:
    struct Update;
    void takeFirst(const RecordSlice& slice);
    void fetchBelow(qsizetype wanted);
    void takeUpdate(const Update& update);
    void updateWatched(const QStringList& ids, const Records& fresh);
    int countNewOn(const RecordSlice& top);
    Records unknownOf(Records records) const;
    void appendRows(const RecordSlice& slice);

    ListSource m_source;
    Loader m_loader;
    Loader m_refresher;
    std::function<Attention()> m_attention = [] { return Attention(); };
    Cursor m_head;
    Cursor m_tail;
    bool m_loaded = false;
    bool m_moreBelow = false;
    bool m_moreAbove = false;
    bool m_scanStopped = false;
    qint64 m_examined = 0;
    int m_newBeyondHead = 0;
    int m_newCount = 0;
    QString m_error;
};

} // namespace signalbox::console
