-- For a database that has gone back in time, and whose events are dispatched: doubts what is pending and what the
-- executions that could have gone on will send, and begins a new era. Returns how many effects became ambiguous.
create or replace function signalbox.doubt_open_work() returns bigint
language plpgsql volatile as $$
declare
    c_leap      constant bigint := 1000000000;
    v_now       timestamptz := signalbox.now();
    v_lost_from timestamptz;
    v_count     bigint;
begin
    update signalbox.lineage set lost_from = least(beat_at, v_now), era = gen_random_uuid() returning lost_from into v_lost_from;
    -- Whoever adds an effect after this sees the roots.
    lock table signalbox.effect_ledger in share row exclusive mode;

    -- A sleep or wait from before the backup that is still not over was not over in the lost time either.
    insert into signalbox.doubted_roots
    select distinct h.root_id
    from (select execution_id from signalbox.jobs j
          where run_at <= v_now or waits_for not in ('time', 'retry') or failures > 0
             or exists (select from signalbox.open_steps where execution_id = j.execution_id and began_at > v_lost_from)
             or exists (select from signalbox.execution_steps where execution_id = j.execution_id and started_at > v_lost_from)
          union all
          select execution_id from signalbox.waits where created_at > v_lost_from or deadline <= v_now) live,
         signalbox.heritage_of(live.execution_id) h
    on conflict do nothing;
    v_count := signalbox.doubt_effects(array(select effect_id from signalbox.open_effects where status = 'pending'));

    -- Every feed cursor becomes stale, as its position would be given out again.
    with moved as (
        insert into signalbox.feed_heads as h select id, c_leap from signalbox.channels where kind = 'websocket'
        on conflict (channel_id) do update set head = h.head + c_leap
        returning *
    )
    insert into signalbox.feed_tails select * from moved on conflict (channel_id) do update set removed_to = excluded.removed_to;
    perform signalbox.take_as_own();
    return v_count;
end
$$;
