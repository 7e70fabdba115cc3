-- Operator actions.
with slice as (
    select a.*, row(a.*)::signalbox.audit_log as entry, row_number() over () as ordinal, lead(false, 1, true) over () as is_last,
           (:name::text is null or action = :name)
           and (:since::timestamptz is null or at >= :since) and (:until::timestamptz is null or at < :until)
           and (:text::text is null or signalbox.has_text(concat_ws(' ', actor, database_user, action, subject, note, detail), :text)) as matches
    from (select * from signalbox.audit_log
          where (:ids::bigint[] is null or id = any(:ids)) and (:entry::bigint is null or id = :entry)
            and (:position::bigint is null or id {beyond} :position)
          order by id {order}
          limit :slice::integer) a
)
select id::text as position, '' as tiebreak, matches, ordinal, id, at, actor, database_user, action, subject, note,
       signalbox.who_acted(entry) as who, signalbox.action_in_words(action, subject, detail, signalbox.audited_count(detail)) as what,
       case when :whole::boolean then detail end as detail
from slice
where matches or ordinal = 1 or is_last
limit :limit::integer
