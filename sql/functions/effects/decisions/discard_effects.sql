-- Operator: gives up on pending, failed and ambiguous effects. One that is being sent is left to its outcome.
-- Returns those that it passed over, each with the reason.
create or replace function signalbox.discard_effects(p_effect_keys text[], p_note text, p_by text default null)
returns table (effect_key text, reason text)
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
declare
    v_keys text[];
begin
    perform signalbox.check_note(p_note);
    v_keys := signalbox.lock_effects(p_effect_keys, '{pending,failed,ambiguous}');
    perform signalbox.decide(p_by, 'discard_effects', 'discard', 'operator', v_keys, p_note);
    return query select * from signalbox.passed_over(p_effect_keys, v_keys);
end
$$;
