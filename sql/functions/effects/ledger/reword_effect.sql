-- Gives today's words to an effect that certainly did not arrive. Its attempts keep theirs. The caller has locked it.
create or replace function signalbox.reword_effect(p_id bigint, p_route text, p_template text, p_message text, p_data jsonb)
returns void
language plpgsql volatile as $$
begin
    insert into signalbox.former_contents
    select id, token, template, message, data from signalbox.ledger_rows
    where id = p_id and (template, message, data) is distinct from (p_template, p_message, p_data)
    on conflict do nothing;
    update signalbox.effect_ledger set (route, template, message, data) = (p_route, p_template, p_message, p_data)
    where id = p_id and (route, template, message, data) is distinct from (p_route, p_template, p_message, p_data);
    if found then
        -- Its order_key may change, which frees the old one.
        insert into signalbox.order_checks (channel_id, order_key)
        select channel_id, order_key from signalbox.open_effects where effect_id = p_id and order_key is not null;
        update signalbox.digests set checked_version_id = null where effect_id = p_id;
        update signalbox.open_effects
        set is_large = is_large or signalbox.is_large(p_message) or signalbox.is_large(p_data), order_key = signalbox.order_key_of(p_id)
        where effect_id = p_id;
    end if;
end
$$;
