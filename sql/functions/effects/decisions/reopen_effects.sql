-- Operator: undoes "mark delivered" or a discard, also a mute's, an expiry's or a cancel's. An effect becomes what it was,
-- except that one which may have arrived is ambiguous and never pending. `verify` leaves it alone.
-- Returns those that it passed over, each with the reason.
create or replace function signalbox.reopen_effects(p_effect_keys text[], p_note text, p_by text default null)
returns table (effect_key text, reason text)
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
#variable_conflict use_column
declare
    v_keys text[];
    v_sent text[];
    v_ids  bigint[];
    v_by   text;
begin
    perform signalbox.check_note(p_note);
    v_keys := signalbox.lock_effects(p_effect_keys, '{delivered,discarded}', p_to_send => true);
    select coalesce(array_agg(effect_key) filter (where reopens_as is not null), '{}'), array_agg(id) filter (where reopens_as is not null),
           array_agg(effect_key) filter (where reopens_as is null)
    into v_keys, v_ids, v_sent from signalbox.ledger_rows where effect_key = any (v_keys);

    if v_ids is not null then
        v_by := signalbox.record_decisions(p_by, 'reopen', 'reopen', v_keys, p_note);
        perform signalbox.move_effects(array(
            select row(effect_id, reopens_as, 'reopen',
                       coalesce((select was_reason from signalbox.effect_decisions
                                 where effect_id = o.effect_id and decision in ('delivered', 'discard') order by id desc limit 1),
                                'it was reopened'), v_by, null, null)::signalbox.effect_move
            from signalbox.effect_outcomes o where effect_id = any (v_ids)));
        update signalbox.open_failures set ask_from = null where effect_id = any (v_ids);
        perform signalbox.wake_workers();
    end if;
    return query
    select * from signalbox.passed_over(p_effect_keys, v_keys || v_sent)
    union all
    select unnest(v_sent), 'the receiver accepted it, so there is no decision to undo';
end
$$;
