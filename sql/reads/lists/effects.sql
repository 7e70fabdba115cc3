-- Effects in the order of their creation. The ids come from one of four places: the primary key, the heads of
-- the index by channel and status, a problem, or a lookup.
with picked as (
    (select id from signalbox.effect_ledger
     where num_nonnulls(:ids::bigint[], :event::uuid, :execution::uuid, :key::text, :replay::uuid, :channel::text, :status::text[],
                        :problem::uuid, :digest::text) = 0
       and (:position::bigint is null or id {beyond} :position)
       and (:since::timestamptz is null or created_at >= :since) and (:until::timestamptz is null or created_at < :until)
     order by id {order} limit :slice::integer)
    union all
    select f.id
    from signalbox.channels c
    cross join unnest('{pending,delivered,ambiguous,failed,discarded,duplicate_suppressed}'::text[]) wanted
    cross join lateral (
        -- The row comparisons keep the planner on that index: by the primary key, a rare status would mean
        -- reading the whole ledger.
        select effect_id as id from signalbox.effect_states
        where status = wanted
          and (channel_id, effect_id) > (c.id, case when 1 {beyond} 0 then coalesce(:position, 0) else 0 end)
          and (channel_id, effect_id) < (c.id, coalesce(case when 0 {beyond} 1 then :position end, 9223372036854775807))
          and (:since is null or created_at >= :since) and (:until is null or created_at < :until)
        order by channel_id {order}, effect_id {order}
        limit :slice) f
    where num_nonnulls(:ids, :event, :execution, :key, :replay, :problem, :digest) = 0 and num_nonnulls(:channel, :status) > 0
      and (:channel is null or c.name = :channel) and (:status is null or wanted = any(:status))
    union all
    (select effect_id from signalbox.open_failures
     where problem_id = :problem and num_nonnulls(:ids, :event, :execution, :key, :replay, :digest) = 0
       and effect_id is not null and (:position is null or effect_id {beyond} :position)
     order by effect_id {order} limit :slice)
    union all
    (select id
     from (select * from signalbox.ledger_rows
           where (:ids is null or id = any(:ids)) and (:event is null or event_id = :event)
             and (:execution is null or execution_id = :execution) and (:key is null or effect_key = :key)
             and (:digest is null or id = any (array(
                     select id from signalbox.parts_of_digest((select id from signalbox.effect_ledger where effect_key = :digest)))))
             and (:replay is null or replay_id = :replay) and (:position is null or id {beyond} :position)
           order by case when :replay is null then id + 0 else id end {order} offset 0) f
     where num_nonnulls(:ids, :event, :execution, :key, :replay, :digest) > 0
       and (:channel is null or channel_id = (select id from signalbox.channels where name = :channel))
       and (:status is null or status = any(:status))
       and (:since is null or created_at >= :since) and (:until is null or created_at < :until)
     limit :slice)
    order by id {order}
    limit :slice
), described as (
    -- Each of these is looked up only for the rows whose filter or result needs it.
    select f.*, p.ordinal, p.is_last,
           case when f.digest_size is not null then f.effect_key
                else (select effect_key from signalbox.effect_ledger where id = f.digest_id) end as digest,
           (select name from signalbox.event_log where id = f.event_id) as event,
           (select name from signalbox.tasks where id = (select task_id from signalbox.execution_log where id = f.execution_id)) as task,
           (select code from signalbox.effect_attempts where effect_id = coalesce(f.digest_id, f.id) and not late order by token desc limit 1) as code,
           (select reply from signalbox.effect_attempts where effect_id = coalesce(f.digest_id, f.id) and not late order by token desc limit 1) as reply,
           coalesce(f.data, (select payload from signalbox.event_log where id = f.event_id),
                    (select input from signalbox.execution_log where id = f.execution_id)) as payload
    from (select id, row_number() over () as ordinal, lead(false, 1, true) over () as is_last from picked) p
    cross join lateral (select * from signalbox.ledger_rows where id = p.id offset 0) f
), judged as (
    select *, ((:name::text is null or event = :name) and (:task::text is null or task = :task)
               and (:route::text is null or route = :route)
               and (:code::bigint is null or code = :code)
              and (:problem is null
                   or :problem = (select problem_id from signalbox.open_failures where effect_id = described.id)
                      and (:channel is null or channel_id = (select id from signalbox.channels where name = :channel))
                      and (:status is null or status = any(:status))
                      and (:since is null or created_at >= :since) and (:until is null or created_at < :until))
              and (num_nonnulls(:tried_since::timestamptz, :tried_until::timestamptz) = 0 or exists (
                       select from signalbox.effect_attempts
                       where effect_id = described.id and not late
                         and finished_at >= coalesce(:tried_since, '-infinity') and finished_at < coalesce(:tried_until, 'infinity') offset 0))
               and (:text::text is null
                    or signalbox.has_text(concat_ws(' ', effect_key, order_key, reason, message, reply, payload), :text))
               and (:where::jsonpath[] is null or exists (select from signalbox.row_meets(:where, described.event_id, described.execution_id, described.id)))) is true as matches
    from described
)
select id::text as position, '' as tiebreak, matches, ordinal, id, effect_key, signalbox.delivery_id(coalesce(digest, effect_key)) as delivery_id,
       digest, order_key,
       (select name from signalbox.channels where id = channel_id) as channel, status, attempts, code, event, event_id,
       task, step, execution_id, created_at, coalesce(sending_at, settled_at, created_at) as sent_at, settled_by, reason,
       case when status = 'ambiguous' then (select answer from signalbox.open_failures where effect_id = judged.id) end as verify_answer,
       case when :whole::boolean then reply end as reply, case when :whole then message end as message, case when :whole then payload end as payload,
       (select * from signalbox.gist_of(event_id, execution_id)) as about,
       case when :columns::jsonb is not null then (select * from signalbox.fields_of_row(:columns, event_id, execution_id, id)) end as fields
from judged
where matches or ordinal = 1 or is_last
limit :limit::integer
