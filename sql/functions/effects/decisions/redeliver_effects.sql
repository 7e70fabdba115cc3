-- Operator: sends delivered or discarded effects again, on purpose and under the same id. Returns those that it passed
-- over, each with the reason.
create or replace function signalbox.redeliver_effects(p_effect_keys text[], p_note text, p_by text default null)
returns table (effect_key text, reason text)
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
declare
    v_keys text[];
begin
    perform signalbox.check_note(p_note);
    v_keys := signalbox.lock_effects(p_effect_keys, '{delivered,discarded}', p_to_send => true);
    perform signalbox.decide(p_by, 'redeliver', 'redeliver', 'redeliver', v_keys, p_note);
    return query select * from signalbox.passed_over(p_effect_keys, v_keys);
end
$$;
