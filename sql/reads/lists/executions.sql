-- Executions. Each state is read from the table that holds it.
with candidates as (
    (select id from signalbox.execution_log
     where (:status::text[] is null and :problem::uuid is null or num_nonnulls(:ids::uuid[], :execution::uuid, :event::uuid) > 0)
       and (:ids is null or id = any(:ids)) and (:execution is null or id = :execution)
       and (:event is null or id = any(array(select id from signalbox.execution_log where event_id = :event)))
       and (:position::uuid is null or id {beyond} :position)
     order by id {order} limit :slice::integer)
    union all
    select id from (
        (select execution_id as id from signalbox.execution_outcomes
         where 'completed' = any(:status) and state = 'completed' and (:position is null or execution_id {beyond} :position)
         order by execution_id {order} limit :slice)
        union all
        (select execution_id from signalbox.execution_outcomes
         where 'failed' = any(:status) and state = 'failed' and (:position is null or execution_id {beyond} :position)
         order by execution_id {order} limit :slice)
        union all
        (select execution_id from signalbox.execution_outcomes
         where 'cancelled' = any(:status) and state = 'cancelled' and (:position is null or execution_id {beyond} :position)
         order by execution_id {order} limit :slice)
        union all
        (select execution_id from signalbox.event_subscriptions
         where 'waiting' = any(:status) and execution_id is not null and not cancels and branch = 0 and (:position is null or execution_id {beyond} :position)
         order by execution_id {order} limit :slice)
        union all
        (select execution_id from signalbox.jobs
         where :status && '{ready,running,waiting}' and (:position is null or execution_id {beyond} :position)
           and case when lease_until > (select signalbox.statement_time()) then 'running'
                    when waits_for not in ('worker', 'retry') and (run_at <= (select signalbox.statement_time())) is not true then 'waiting'
                    else 'ready' end = any(:status)
         order by execution_id {order} limit :slice)) by_state
    where num_nonnulls(:ids, :execution, :event, :problem) = 0
    union all
    (select execution_id from signalbox.open_failures
     where problem_id = :problem and num_nonnulls(:ids, :execution, :event) = 0
       and effect_id is null and (:position is null or execution_id {beyond} :position)
     order by effect_id {order}, execution_id {order} limit :slice)
    order by id {order} limit :slice
), found as (
    select *
    from (select c.id, row_number() over () as ordinal, lead(false, 1, true) over () as is_last,
                 (num_nonnulls(:task::text, :queue::text, :name::text, :since::timestamptz, :until::timestamptz, :text::text, :problem) = 0
                  or exists (
                     select from signalbox.execution_log x
                     where x.id = c.id
                       and (:task is null or task_id = (select id from signalbox.tasks where name = :task))
                       and (:queue is null or queue = :queue)
                       and (:problem is null or :problem = (select problem_id from signalbox.open_failures where execution_id = x.id))
                       and (:name is null or :name = (select name from signalbox.event_log where id = x.event_id))
                       and (:since is null or created_at >= :since) and (:until is null or created_at < :until)
                       and (:text is null or signalbox.has_text(
                           (select concat_ws(' ', error, dedupe_key, input) from signalbox.executions where id = x.id), :text))
                     offset 0)) as matches
          from candidates c) judged
    where matches or ordinal = 1 or is_last
    limit :limit::integer
)
select x.id::text as position, '' as tiebreak, f.matches and (:status is null or x.state = any(:status)) as matches, f.ordinal,
       x.id, x.task, x.state, x.queue, x.event_id, x.created_at, x.finished_at,
       x.state <> 'completed' and (select l.version_id <> (select version_id from signalbox.tasks where id = l.task_id)
                                   from signalbox.execution_log l where l.id = x.id) is true as outdated,
       case when :whole::boolean then x.error else left(x.error, 240) end as error,
       signalbox.excerpt(x.input, :whole) as input, case when :whole then x.result end as result
from found f
cross join lateral (select * from signalbox.executions where id = f.id offset 0) x
order by f.ordinal
