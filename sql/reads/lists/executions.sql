-- Executions. Each state is read from the table that holds it.
-- One that stands at a step or waits is never completed or cancelled, so those are not searched.
with states as not materialized (
    select coalesce(:status::text[], case when :waits_for::text is not null then '{ready,running,waiting}'::text[]
                                          when :step::text is not null then '{ready,running,waiting,failed}' end) as wanted
), candidates as (
    (select id from signalbox.execution_log
     where ((select wanted from states) is null and :problem::uuid is null or num_nonnulls(:ids::uuid[], :execution::uuid, :event::uuid) > 0)
       and (:ids is null or id = any(:ids)) and (:execution is null or id = :execution)
       and (:event is null or id = any(array(select id from signalbox.execution_log where event_id = :event)))
       and (:position::uuid is null or id {beyond} :position)
     order by id {order} limit :slice::integer)
    union all
    select id from (
        (select execution_id as id from signalbox.execution_outcomes
         where 'completed' = any((select wanted from states)::text[]) and state = 'completed' and (:position is null or execution_id {beyond} :position)
         order by execution_id {order} limit :slice)
        union all
        (select execution_id from signalbox.execution_outcomes
         where 'failed' = any((select wanted from states)::text[]) and state = 'failed' and (:position is null or execution_id {beyond} :position)
         order by execution_id {order} limit :slice)
        union all
        (select execution_id from signalbox.execution_outcomes
         where 'cancelled' = any((select wanted from states)::text[]) and state = 'cancelled' and (:position is null or execution_id {beyond} :position)
         order by execution_id {order} limit :slice)
        union all
        (select execution_id from signalbox.event_subscriptions
         where 'waiting' = any((select wanted from states)::text[]) and execution_id is not null and not cancels and branch = 0
           and not beside_job and (:position is null or execution_id {beyond} :position)
         order by execution_id {order} limit :slice)
        union all
        (select execution_id from signalbox.jobs
         where (select wanted from states) && '{ready,running,waiting}' and (:position is null or execution_id {beyond} :position)
           and case when lease_until > (select signalbox.statement_time()) then 'running'
                    when waits_for not in ('worker', 'retry') and (run_at <= (select signalbox.statement_time())) is not true then 'waiting'
                    else 'ready' end = any((select wanted from states)::text[])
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
                 (num_nonnulls(:task::text, :queue::text, :name::text, :since::timestamptz, :until::timestamptz, :text::text, :problem,
                               :step, :waits_for, :revision::bigint) = 0
                  or exists (
                     select from signalbox.execution_log x
                     where x.id = c.id
                       and (:task is null or task_id = (select id from signalbox.tasks where name = :task))
                       and (:queue is null or queue = :queue)
                       and (:problem is null or :problem = (select problem_id from signalbox.open_failures where execution_id = x.id))
                       and (:name is null or :name = (select name from signalbox.event_log where id = x.event_id))
                       and (:since is null or created_at >= :since) and (:until is null or created_at < :until)
                       and (:revision is null or :revision = (select revision from signalbox.workflow_versions where id = x.version_id))
                       and (:step is null or :step = (select signalbox.without_rounds(step) from signalbox.executions where id = x.id))
                       and (:waits_for is null or :waits_for = (select waits_for from signalbox.executions where id = x.id))
                       and (:text is null or signalbox.has_text(
                           (select concat_ws(' ', error, dedupe_key, input) from signalbox.executions where id = x.id), :text))
                     offset 0))
                 and (:where::jsonpath[] is null or exists (select from signalbox.row_meets(:where, null, c.id, null))) as matches
          from candidates c) judged
    where matches or ordinal = 1 or is_last
    limit :limit::integer
)
select x.id::text as position, '' as tiebreak, f.matches and (:status is null or x.state = any(:status)) as matches, f.ordinal,
       x.id, x.task, x.state, x.step, x.waits_for, x.revision, x.queue, x.event_id, x.created_at, x.finished_at,
       x.state <> 'completed' and (select l.version_id <> (select version_id from signalbox.tasks where id = l.task_id)
                                   from signalbox.execution_log l where l.id = x.id) is true as outdated,
       case when :whole::boolean then x.error else left(x.error, 240) end as error,
       signalbox.excerpt(x.input, :whole) as input, case when :whole then x.result end as result,
       (select * from signalbox.gist_of(null, x.id)) as about,
       case when :columns::jsonb is not null then (select * from signalbox.fields_of_row(:columns, null, x.id, null)) end as fields
from found f
cross join lateral (select * from signalbox.executions where id = f.id offset 0) x
order by f.ordinal
