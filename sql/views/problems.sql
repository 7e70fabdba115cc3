-- The open ambiguous or failed effects of one channel, or the failed executions of one task, that share a cause;
-- or such deliveries of one source in quarantine, which has a cap; or a tally.
-- The sample is the latest of them. Counts come from the counters, so the cost does not grow with the failures.
create or replace view signalbox.problems as
select last.problem_id as id, last.kind,
       (case last.kind when 'execution' then (select name from signalbox.tasks where id = last.subject_id)
                       else (select name from signalbox.channels where id = last.subject_id) end)::text as subject,
       last.cause, last.code, n.value as count,
       (select at from signalbox.open_failures where problem_id = last.problem_id order by seq limit 1) as first_at, last.at as last_at,
       coalesce((select effect_key from signalbox.effect_ledger where id = last.effect_id), last.execution_id::text)::text as sample,
       a.acknowledged_at, a.acknowledged_by, a.note
from (select subject, value from signalbox.counters where metric > 'problem.' and metric < 'problem/' and value > 0 offset 0) n
cross join lateral (select * from signalbox.open_failures where problem_id = n.subject::uuid order by seq desc limit 1) last
left join signalbox.acknowledgements a on a.problem_id = last.problem_id and last.seq <= a.up_to and n.value <= a.failures
union all
select q.problem_id, 'quarantine', q.source::text, q.cause, null, q.count, q.first_at, q.last_at, q.last_id::text,
       a.acknowledged_at, a.acknowledged_by, a.note
from (select problem_id, min(source) as source, min(cause) as cause, count(*), min(received_at) as first_at,
             max(received_at) as last_at, max(id) as last_id
      from signalbox.quarantined_deliveries group by problem_id) q
left join signalbox.acknowledgements a on a.problem_id = q.problem_id and q.last_id <= a.up_to
union all
select t.problem_id, t.kind, t.subject, t.cause, null, t.count, t.first_at, t.last_at, t.sample::text, a.acknowledged_at, a.acknowledged_by, a.note
from (select distinct on (problem_id) * from signalbox.tallies order by problem_id, round desc) t
left join signalbox.acknowledgements a on a.problem_id = t.problem_id and t.round <= a.up_to;
