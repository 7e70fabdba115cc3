-- Dedupe hits. A key lasts until the first maintenance run after its window has passed.
with slice as (
    select h.*, row_number() over () as ordinal, lead(false, 1, true) over () as is_last,
           (:differs::boolean is null or payload_differs = :differs)
           and (:since::timestamptz is null or hit_at >= :since) and (:until::timestamptz is null or hit_at < :until)
           and (:where::jsonpath[] is null or exists (select from signalbox.row_meets(:where, h.event_id, null, null)))
           and (:text::text is null
                or signalbox.has_text((select dedupe_key from signalbox.event_log where id = h.event_id), :text)) as matches
    from (select * from signalbox.dedupe_hit_log
          where (:ids::bigint[] is null or id = any(:ids))
            and (:name::text is null or name = :name)
            and (:event::uuid is null or event_id = :event)
            and (:key::text is null
                 or event_id = any(array(select id from signalbox.event_log where key_hash = signalbox.key_hash(:key))))
            and (:position::bigint is null or id {beyond} :position)
          -- "+ 0" keeps a lookup by key from walking the primary key instead.
          order by case when :key is null and :event is null then id else id + 0 end {order}
          limit :slice::integer) h
), found as (
    select * from slice where matches or ordinal = 1 or is_last limit :limit::integer
)
select h.id::text as position, '' as tiebreak, h.matches, h.ordinal, h.id, h.event_id, h.name,
       case when :whole::boolean then e.dedupe_key else left(e.dedupe_key, 240) end as dedupe_key,
       h.payload_differs, case when :whole then h.payload end as payload, h.hit_at, e.emitted_at as first_emitted_at,
       case when e.key_remembered then coalesce(
           q.next_run + interval '24 hours' * greatest(0, ceil(extract(epoch from w.ends - q.next_run) / 86400)), w.ends)
       end as remembered_until, (select * from signalbox.gist_of(h.event_id, null)) as about,
       case when :columns::jsonb is not null then (select * from signalbox.fields_of_row(:columns, h.event_id, null, null)) end as fields
from found h
left join lateral (select * from signalbox.events where id = h.event_id offset 0) e on true
cross join lateral (select coalesce(e.dispatched_at, signalbox.statement_time()) + signalbox.dedupe_window(h.name) as ends offset 0) w
cross join (select min(next_maintenance_at) as next_run from signalbox.queues where name = 'internal') q
order by h.ordinal
