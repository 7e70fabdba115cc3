-- What a worker would take up now, and since when.
create or replace function signalbox.due_work(out count bigint, out since timestamptz)
language sql stable as $$
    select coalesce(sum(count), 0)::bigint, min(since)
    from (select depth as count, oldest_at as since from signalbox.queue_status where not paused and depth > 0
          union all
          select pending, oldest_due_at from signalbox.channel_verdicts
          where paused_by is null and (not paused or probe_at is not null) and oldest_due_at <= signalbox.statement_time()
          union all
          select 1, lease_until from signalbox.claims where lease_until <= signalbox.statement_time()
          union all
          select 1, due_at from signalbox.open_effects where waits_for = 'window' and due_at <= signalbox.statement_time()
          union all
          select 1, next_at from signalbox.schedule_states where next_at <= signalbox.statement_time()
          union all
          (select 1, deadline from signalbox.event_subscriptions
           where kind = 'wait' and deadline <= signalbox.statement_time() order by deadline limit 10000)) due
$$;
