-- Events. With :channel they are those with an effect on it, and the outcome and :code are that channel's alone.
with listed as not materialized (
    select id, emitted_at, seq, name, dedupe_key, payload, metadata
    from signalbox.event_log e
    where (:ids::uuid[] is null or id = any(:ids))
      and (:event::uuid is null or id = :event)
      and (:name::text is null or name = :name)
      and (:since::timestamptz is null or emitted_at >= :since)
      and (:until::timestamptz is null or emitted_at < :until)
      and (:key::text is null or key_hash = signalbox.key_hash(:key))
      -- These two are found without a search.
      and (:status::text[] is distinct from '{dispatch_failed}'
           or id = any(array(select event_id from signalbox.dispatch_failures where state = 'failed')))
      and (:status is distinct from '{queued}'
           or emitted_at >= (select min(emitted_at) from signalbox.internal_queue)
              and not exists (select from signalbox.dispatched_batches where batch = e.seq - e.seq % 1000
                                and (e.seq % 1000 >= up_to) is not true offset 0))
      and (:position::timestamptz is null or (emitted_at, seq) {beyond} (:position, :tiebreak::bigint))
    order by emitted_at {order}, seq {order}
), extent as (
    select count(*) from (select from listed limit :slice::integer) looked_at
), slice as (
    -- A condition is tested before the rows are numbered, which is several times faster. So the slice's first and last
    -- row are found beforehand, in the index alone.
    select e.*, row_number() over () as place, lead(false, 1, true) over () as is_last
    from (select * from listed limit :slice) e
    where :where::jsonpath[] is null or signalbox.meets(:where, name, payload, metadata) or seq = (select seq from listed limit 1)
       or seq = (select seq from listed offset greatest((select count from extent) - 1, 0) limit 1)
), described as (
    select e.*, coalesce(
               (select replace(state, 'failed', 'dispatch_failed') from signalbox.dispatch_failures where event_id = e.id and state <> 'retried'),
               (select status from signalbox.ledger_rows
                where event_id = e.id
                  and (:channel::text is null or channel_id = (select id from signalbox.channels where name = :channel))
                order by array_position('{ambiguous,failed,pending,discarded,delivered}', status::text) limit 1),
               (select 'started' from signalbox.execution_log where event_id = e.id limit 1),
               (select 'resumed' from signalbox.execution_steps where event_id = e.id limit 1),
               (select 'no_match' from signalbox.dispatched_batches where batch = e.seq - e.seq % 1000
                  and (e.seq % 1000 >= up_to) is not true),
               'queued') as outcome
    from slice e
), judged as (
    select *, (:where is null or signalbox.meets(:where, name, payload, metadata))
              and (:text::text is null or signalbox.has_text(concat_ws(' ', dedupe_key, payload, metadata), :text))
              and (:status is null or outcome = any(:status) or 'not_delivered' = any(:status) and (
                  -- With a channel, that is also an event that has no effect there.
                  select coalesce(case when :channel is null then bool_or(not arrived) else not bool_or(arrived) end, :channel is not null)
                  from (select status = 'delivered' or has_arrived as arrived from signalbox.ledger_rows
                        where event_id = e.id and original_key is null
                          and (:channel is null or channel_id = (select id from signalbox.channels where name = :channel))) sent))
              and ((:where)[5] is null or exists (select from signalbox.row_meets(:where, e.id, null, null)))
              and (:task::text is null or exists (
                  select from signalbox.execution_log
                  where event_id = e.id and task_id = (select id from signalbox.tasks where name = :task) offset 0))
              and ((:channel is null or 'not_delivered' = any(:status)) is true and :code::bigint is null or exists (
                  select from signalbox.effect_ledger f
                  where event_id = e.id
                    and (:channel is null or channel_id = (select id from signalbox.channels where name = :channel))
                    and (:code is null or :code = (select code from signalbox.effect_attempts
                                                   where effect_id = f.id and not late order by token desc limit 1))
                  offset 0)) as matches
    from described e
)
select emitted_at::text as position, seq::text as tiebreak, matches, id, name, emitted_at,
       case when :where is null then place when is_last then (select count from extent)
            when row_number() over () < :limit::integer then place
            else (select count(*) from listed l where (e.emitted_at, e.seq) {beyond}= (l.emitted_at, l.seq)) end as ordinal,
       (select dispatch_state from signalbox.events where id = e.id) as dispatch_state, outcome,
       case when :whole::boolean then dedupe_key else left(dedupe_key, 240) end as dedupe_key,
       (select count(*) from (select from signalbox.dedupe_hit_log where event_id = e.id limit 10000) h) as repeats,
       signalbox.excerpt(payload, :whole) as payload, case when :whole then metadata end as metadata,
       (select string_agg(kind || ' ' || left(value, 80), ', ') from signalbox.subjects_of(e.id, null)) as about,
       case when :columns::jsonb is not null then (select * from signalbox.fields_of_row(:columns, e.id, null, null)) end as fields
from judged e
where matches or place = 1 or is_last
limit :limit
