-- Operator: undoes "mark delivered" or a discard, also a mute's or an expiry's.
-- An effect becomes what it was, except that one which may have arrived
-- is ambiguous and never pending. `verify` leaves it alone. Returns those that it passed over, each with the reason.
create or replace function signalbox.reopen_effects(p_effect_keys text[], p_note text, p_by text default null)
returns table (effect_key text, reason text)
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
#variable_conflict use_column
declare
    v_now  timestamptz := signalbox.now();
    v_keys text[];
    v_sent text[];
    v_by   text;
begin
    perform signalbox.check_note(p_note);
    v_keys := signalbox.lock_effects(p_effect_keys, '{delivered,discarded}', p_to_send => true);
    -- An attempt that delivers clears the reason, and a decision always has one.
    select coalesce(array_agg(effect_key) filter (where reason is not null), '{}'), array_agg(effect_key) filter (where reason is null)
    into v_keys, v_sent from signalbox.effect_ledger where effect_key = any (v_keys);

    if cardinality(v_keys) > 0 then
        v_by := signalbox.record_decisions(p_by, 'reopen', 'reopen', v_keys, p_note);
        with earlier as (
            -- Version 0.1 kept no decisions, and decided only on ambiguous effects.
            select f.id, coalesce(d.was_reason, case when d.was is null then 'it was reopened' end) as reason,
                   case when f.settled_by in ('mute', 'expires') then 'pending'
                        when d.was = 'pending' and not (f.ever_unclear and (f.attempts > f.attempt_base or f.unclear_since is not null))
                             or d.was = 'failed' then d.was else 'ambiguous' end as status
            from signalbox.effect_ledger f
            left join lateral (select * from signalbox.effect_decisions
                               where effect_id = f.id and decision in ('delivered', 'discard') order by id desc limit 1) d on true
            where f.effect_key = any (v_keys)
        )
        update signalbox.effect_ledger f
        set status = e.status, reason = e.reason, settled_by = v_by, token = token + 1, due_at = v_now,
            settled_at = case when e.status <> 'pending' then v_now end
        from earlier e where f.id = any (array[e.id]);
        update signalbox.open_failures set ask_from = null
        where effect_id = any (array(select id from signalbox.effect_ledger where effect_key = any (v_keys)));
        perform signalbox.start_over(v_keys), signalbox.wake_workers();
    end if;
    return query
    select * from signalbox.passed_over(p_effect_keys, v_keys || v_sent)
    union all
    select unnest(v_sent), 'the receiver accepted it, so there is no decision to undo';
end
$$;
