-- Messages of in_app channels.
with slice as (
    select m.*, row_number() over () as ordinal, lead(false, 1, true) over () as is_last,
           (:channel::text is null or channel_id = (select id from signalbox.channels where name = :channel)) is true
           and (:status::text[] is distinct from '{read}' or read_at is not null)
           and (:since::timestamptz is null or created_at >= :since) and (:until::timestamptz is null or created_at < :until)
           and (:where::jsonpath[] is null or exists (
               select from signalbox.effect_ledger f, signalbox.row_meets(:where, f.event_id, f.execution_id, f.id) where f.id = m.effect_id))
           and (:text::text is null or signalbox.has_text(message, :text)) as matches
    from (select * from signalbox.inbox_messages
          where (:ids::bigint[] is null or effect_id = any(:ids)) and (:message::bigint is null or effect_id = :message)
            and (:status::text[] is distinct from '{unread}' or read_at is null)
            and (:position::bigint is null or effect_id {beyond} :position)
          order by effect_id {order}
          limit :slice::integer) m
)
select effect_id::text as position, '' as tiebreak, matches, ordinal, effect_id as id,
       (select name from signalbox.channels where id = channel_id) as channel,
       case when read_at is null then 'unread' else 'read' end as state, created_at, read_at, event_id,
       case when :whole::boolean then message else left(message, 4000) end as message,
       (select * from signalbox.gist_of(event_id, execution_id)) as about,
       case when :columns::jsonb is not null then (select * from signalbox.fields_of_row(:columns, event_id, execution_id, effect_id)) end as fields
from (select *, (select execution_id from signalbox.effect_ledger where id = effect_id) from slice) slice
where matches or ordinal = 1 or is_last
limit :limit::integer
