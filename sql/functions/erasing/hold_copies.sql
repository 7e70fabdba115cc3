-- copies_of, locked, so that no worker takes any of it up and nothing is added before the caller commits.
-- Only for events that are still to be dispatched does it hold up the matcher.
create or replace function signalbox.hold_copies(p_roots signalbox.erasure[]) returns signalbox.descendant[]
language plpgsql volatile as $$
declare
    v_held   signalbox.descendant[] := '{}';
    v_copies signalbox.descendant[];
    v_ids    record;
begin
    perform signalbox.require_read_committed(), count(*) from signalbox.reclaim_expired_leases(null);
    loop
        v_copies := signalbox.copies_of(p_roots);
        exit when not exists (select * from unnest(v_copies) except select * from unnest(v_held));
        select array_agg(event_id) as events, array_agg(execution_id) as executions, array_agg(effect_id) as effects
        into v_ids from unnest(v_copies);
        if exists (select from signalbox.event_log where id = any (v_ids.events) and not signalbox.is_dispatched(seq)) then
            perform signalbox.lock_matcher();
        end if;
        perform from signalbox.subject_backlog order by event_name for update;
        perform from signalbox.event_log where id = any (v_ids.events) order by id for no key update;
        perform from signalbox.jobs where execution_id = any (v_ids.executions) order by execution_id for update;
        perform from signalbox.event_subscriptions where execution_id = any (v_ids.executions) order by id for update;
        -- Again, as a wait may have turned into a job meanwhile.
        perform from signalbox.jobs where execution_id = any (v_ids.executions) order by execution_id for update;
        perform from signalbox.execution_outcomes where execution_id = any (v_ids.executions) order by execution_id for update;
        perform from signalbox.open_effects where effect_id = any (v_ids.effects) order by effect_id for no key update;
        perform from signalbox.effect_outcomes where effect_id = any (v_ids.effects) order by effect_id for no key update;
        v_held := v_copies;
    end loop;
    -- A worker that has outlived its lease still knows the data.
    update signalbox.jobs set token = null
    where execution_id = any (array(select execution_id from unnest(v_copies))) and lease_until <= signalbox.now();
    return v_copies;
end
$$;
