-- Problems: those that nobody has acknowledged first, and the largest first.
with ranked as (
    select *, (acknowledged_at is not null)::integer * 1000000000000 - count as rank from signalbox.listed_problems
)
select rank::text as position, id::text as tiebreak, true as matches, row_number() over (order by rank {order}, id {order}) as ordinal,
       id, kind, subject, cause, count, code, first_at, last_at, sample, acknowledged_at, acknowledged_by, note,
       kind in ('ambiguous', 'failed', 'paused') and (select s.paused_at is not null from signalbox.channels c
                                join signalbox.channel_states s on s.channel_id = c.id where c.name = subject) as paused,
       case when kind = 'execution' then (select x.version_id <> (select version_id from signalbox.tasks where id = x.task_id)
                                          from signalbox.execution_log x where x.id = sample::uuid) end is true as outdated,
       case when (select settings -> 'order_by' is not null from signalbox.channels where name = subject) then (
           select sum(signalbox.held_behind(channel_id, order_key))::bigint
           from (select distinct f.channel_id, f.order_key
                 from signalbox.open_failures o, lateral (select * from signalbox.open_effects where effect_id = o.effect_id offset 0) f
                 where o.problem_id = ranked.id) keys) end as held
from ranked
where (:ids::uuid[] is null or id = any(:ids)) and (:problem::uuid is null or id = :problem)
  and (:channel::text is null or kind in ('ambiguous', 'failed', 'paused') and subject = :channel)
  and (:task::text is null or kind = 'execution' and subject = :task)
  and (:status::text[] is null or kind = any(:status))
  and (:text::text is null or signalbox.has_text(concat_ws(' ', subject, cause), :text))
  and (:since::timestamptz is null or last_at >= :since) and (:until::timestamptz is null or first_at < :until)
  and (:position::bigint is null or (rank, id) {beyond} (:position, :tiebreak::uuid))
order by rank {order}, id {order}
limit :limit::integer
