-- Per channel: its state and how many effects it has in each status.
create or replace view signalbox.channel_status as
select c.name, c.kind, s.paused_at is not null as paused, s.paused_at, s.paused_by, s.pause_reason,
       least(s.probe_at, s.trial_at) as probe_at,
       coalesce(n.pending, 0) as pending, coalesce(n.delivered, 0) as delivered, coalesce(n.ambiguous, 0) as ambiguous,
       coalesce(n.failed, 0) as failed, coalesce(n.discarded, 0) as discarded,
       coalesce(n.duplicate_suppressed, 0) as duplicate_suppressed,
       (select min(w.problems ->> c.name) from signalbox.live_workers w) as problem,
       c.removed, c.id
from signalbox.channels c
join signalbox.channel_states s on s.channel_id = c.id
left join (
    select subject,
           min(value) filter (where metric = 'effects.pending') as pending,
           min(value) filter (where metric = 'effects.delivered') as delivered,
           min(value) filter (where metric = 'effects.ambiguous') as ambiguous,
           min(value) filter (where metric = 'effects.failed') as failed,
           min(value) filter (where metric = 'effects.discarded') as discarded,
           min(value) filter (where metric = 'effects.duplicate_suppressed') as duplicate_suppressed,
           sum(value) as total
    from signalbox.counters where starts_with(metric, 'effects.') group by subject) n on n.subject = c.id::text
where not c.removed or n.total > 0;
