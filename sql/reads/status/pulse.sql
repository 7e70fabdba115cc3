-- Read every second. `activity` changes whenever a counter does or an operator acts.
select signalbox.statement_time() as now, signalbox.schema_version() as schema_version,
       (select installation::text from signalbox.lineage) as installation,
       split_part(split_part(current_setting('server_version'), ' ', 1), '.', 1) as server_version,
       coalesce(sum(value) filter (where metric = 'effects.ambiguous'), 0)::bigint as ambiguous,
       (select count(*) from signalbox.live_workers) as workers,
       (select count(*) from signalbox.listed_problems where acknowledged_at is null) as problems,
       (select count(*) from (select from signalbox.inbox_messages where read_at is null limit 1000) m) as unread,
       (select count(*) from (select from signalbox.quarantined_deliveries limit 1000) q) as quarantined,
       concat_ws(' ', sum(value::numeric * hashtext(metric || subject)), (select max(id) from signalbox.audit_log),
                 (select generation from signalbox.catalog), (select count(*) from signalbox.live_workers),
                 (select min(batch) from signalbox.internal_queue),
                 (select sum(count * hashtext(concat(task_id, step, waits_for))::numeric) from signalbox.live_executions)) as activity,
       not pg_is_in_recovery() and not exists (
           select from pg_proc
           where proname = 'set_queue_paused' and pronamespace = 'signalbox'::regnamespace
             and not has_function_privilege(oid, 'execute')) as may_act
from signalbox.counters
