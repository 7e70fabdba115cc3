-- An operator's decision on ambiguous effects: p_as is delivered, resend or discard. Returns the effects that it
-- passed over, each with the reason, such as who decided first.
create or replace function signalbox.resolve_effects(p_effect_keys text[], p_as text, p_note text, p_by text default null)
returns table (effect_key text, reason text)
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
declare
    v_keys text[];
begin
    perform signalbox.check_resolution(p_as), signalbox.check_note(p_note);
    v_keys := signalbox.lock_effects(p_effect_keys, '{ambiguous}');
    perform signalbox.decide(p_by, 'resolve', p_as, 'operator', v_keys, p_note);
    return query select * from signalbox.passed_over(p_effect_keys, v_keys);
end
$$;
