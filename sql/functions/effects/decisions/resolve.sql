-- resolve_effects for one effect. Raises if there is none, or it is not ambiguous, naming who decided first.
create or replace function signalbox.resolve(p_effect_key text, p_as text, p_note text, p_by text default null, p_reply jsonb default null)
returns void
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
declare
    v_reason text := (select reason from signalbox.resolve_effects(array[p_effect_key], p_as, p_note, p_by, p_reply));
begin
    if v_reason is null then
        return;
    elsif not exists (select from signalbox.effect_ledger where effect_key = p_effect_key) then
        raise 'there is no effect with the key "%"', p_effect_key using errcode = 'SB404';
    end if;
    raise 'the effect % is not ambiguous: %', p_effect_key, v_reason using errcode = 'SB409';
end
$$;
