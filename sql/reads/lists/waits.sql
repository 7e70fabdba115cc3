-- Open waits, by their deadlines.
with slice as (
    select s.*, row_number() over () as ordinal, lead(false, 1, true) over () as is_last,
           ((:task::text is null or task_id = (select id from signalbox.tasks where name = :task))
            and (:name::text is null or event_name = :name)
            and (:since::timestamptz is null or created_at >= :since) and (:until::timestamptz is null or created_at < :until)
            and (:where::jsonpath[] is null or exists (select from signalbox.row_meets(:where, null, s.execution_id, null)))
            and (:text::text is null or signalbox.has_text(filter::text, :text))) is true as matches
    from (select id, deadline, execution_id, task_id, queue, step, event_name, filter, created_at
          from signalbox.event_subscriptions
          where kind = 'wait' and not cancels
            and (:ids::bigint[] is null or id = any(:ids))
            and (:execution::uuid is null or execution_id = :execution)
            and (:position::timestamptz is null or (deadline, id) {beyond} (:position, :tiebreak::bigint))
          order by deadline {order}, id {order}
          limit :slice::integer) s
), found as (
    select * from slice where matches or ordinal = 1 or is_last limit :limit::integer
)
select w.deadline::text as position, w.id::text as tiebreak, w.matches, w.ordinal, w.id, w.execution_id, t.name as task,
       w.step, w.event_name, case when :whole::boolean then w.filter end as filter,
       -- The longest value first: it is usually the one that tells waits apart.
       (select left(string_agg(key || ' ' || btrim(value, '[]'), ', ' order by length(value) desc, key), 240)
        from jsonb_each_text(w.filter)) as summary,
       case when exists (select from signalbox.live_workers k
                         where (k.queues is null or w.queue = any(k.queues)) and (t.origin = 'file' or t.name = any(k.tasks)))
            then 'waiting' else 'no_worker' end as state,
       w.created_at, w.deadline, (select * from signalbox.gist_of(null, w.execution_id)) as about,
       case when :columns::jsonb is not null then (select * from signalbox.fields_of_row(:columns, null, w.execution_id, null)) end as fields
from found w
left join signalbox.tasks t on t.id = w.task_id
order by w.ordinal
