-- The totals, all from rollups. The rate is that of the last two full buckets.
select coalesce(sum(value) filter (where metric in ('emitted', 'retired.emitted')), 0)::bigint as emitted,
       coalesce(sum(value) filter (where metric in ('dedupe_hits', 'retired.dedupe_hits')), 0)::bigint as dedupe_hits,
       coalesce(sum(value) filter (where metric = 'waits'), 0)::bigint as waits,
       coalesce(sum(value) filter (where metric = 'executions.completed'), 0)::bigint as completed_executions,
       coalesce(sum(value) filter (where metric = 'executions.failed'), 0)::bigint as failed_executions,
       coalesce(sum(value) filter (where metric = 'executions.cancelled'), 0)::bigint as cancelled_executions,
       (select count(*) from signalbox.dispatch_failures where state = 'failed') as failed_dispatches,
       (select coalesce(sum(value), 0)::bigint from signalbox.traffic_history
        where bucket_seconds = 5 and metric = 'emitted'
          and bucket > signalbox.statement_time() - interval '15 seconds'
          and bucket <= signalbox.statement_time() - interval '5 seconds') as emitted_in_ten_seconds,
       exists (select from signalbox.definition_revisions) as has_definitions,
       signalbox.statement_time() as now
from signalbox.counters
