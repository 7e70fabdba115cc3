-- The settings of a channel that decide who gets its secrets. Those of its login reach only the server, and the others
-- also the recipients of a mail.
create or replace function signalbox.secret_destination(p_settings jsonb, p_with_recipients boolean) returns jsonb
language sql immutable as $$
    select jsonb_build_array(
        p_settings -> 'kind', p_settings -> 'url', p_settings #> '{verify,url}', p_settings #> '{oauth2,token_url}',
        p_settings -> 'ca_file', p_settings -> 'tls',
        case when p_with_recipients then jsonb_build_array(p_settings -> 'to', p_settings -> 'cc', p_settings -> 'bcc') end,
        (select jsonb_object_agg(key, value) from jsonb_each(case jsonb_typeof(p_settings -> 'headers') when 'object' then p_settings -> 'headers' end)
         where lower(key) = 'host' or p_with_recipients and lower(key) in ('cc', 'bcc')))
$$;
