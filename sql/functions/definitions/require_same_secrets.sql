-- Raises unless going from p_before to p_after adds no use of a secret or a file, and sends none anywhere else.
-- p_still_sent says that an earlier body with a secret is yet to be sent again.
create or replace function signalbox.require_same_secrets(p_what text, p_before jsonb, p_after jsonb, p_still_sent boolean default false)
returns void
language plpgsql stable as $$
declare
    v_added record;
    v_sent  record;
begin
    select * into v_added from (select * from signalbox.secret_uses(p_after) except select * from signalbox.secret_uses(p_before)) added;
    if found then
        raise 'only the owner of the schema signalbox may add a secret or a file, and this puts % into % of %',
            v_added.reference, v_added.setting, p_what using errcode = 'insufficient_privilege';
    end if;
    -- A source has no url, and sends nothing.
    select count(*) > 0 or p_still_sent as is_any,
           count(*) filter (where setting !~ '^(url|username|password|client_certificate)') > 0 or p_still_sent as is_in_message
    into v_sent from signalbox.secret_uses(p_after) where setting <> 'ca_file' and (p_after ? 'url' or setting !~ '^secrets?$');
    if v_sent.is_any and signalbox.secret_destination(p_before, v_sent.is_in_message) <> signalbox.secret_destination(p_after, v_sent.is_in_message) then
        raise 'only the owner of the schema signalbox may change where a secret is sent, as this does for %', p_what
            using errcode = 'insufficient_privilege';
    end if;
end
$$;
